module github.com/rung/rung

go 1.26

ignore ./site/node_modules
