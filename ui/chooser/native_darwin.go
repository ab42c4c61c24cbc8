package chooser

import (
	"os/exec"
	"strings"

	"fyne.io/fyne/v2"
)

// The title, the folder and the name reach the script as arguments, never as source.
var questions = map[Kind]string{
	OneFile: `{choose file with prompt heading default location place}`,
	Files:   `choose file with prompt heading default location place with multiple selections allowed`,
	Folder:  `{choose folder with prompt heading default location place}`,
	NewFile: `{choose file name with prompt heading default location place default name (item 3 of arguments)}`,
}

// native prepares a call to the system's panel, which blocks until the user has answered.
func native(_ fyne.Window, r Request) func() ([]string, error) {
	script := `on run arguments
		set {heading, place, answer} to {item 1 of arguments, POSIX file (item 2 of arguments), ""}
		try
			repeat with chosen in (` + questions[r.Kind] + `)
				set answer to answer & POSIX path of chosen & linefeed
			end repeat
		on error number -128
		end try
		return answer
	end run`
	return func() ([]string, error) {
		answer, err := exec.Command("osascript", "-e", script, r.Title, r.Folder, r.Name).Output()
		return strings.FieldsFunc(string(answer), func(r rune) bool { return r == '\n' }), err
	}
}
