// Package acceptance has only tests. They build the command, and use it as a user would, on Linux.
package acceptance
