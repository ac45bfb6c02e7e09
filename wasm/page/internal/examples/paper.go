package examples

func init() {
	groups = append(groups,
		Group{Folder: "paper", Titles: "paper.", Order: 30},
		Group{Folder: "further", Titles: "paper.more.", Order: 35})
}
