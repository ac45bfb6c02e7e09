package examples

func init() {
	groups = append(groups, Group{Folder: "specialize", Titles: "specialize.example.", Order: 40})
}
