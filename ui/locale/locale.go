// Package locale keeps Fyne from printing an error, in every command, under a locale that names no language, such as C.UTF-8.
//
// Fyne reads the locale as it is initialized. Go initializes this package earlier, as long as it imports nothing but os.
package locale

import "os"

func init() {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if value := os.Getenv(name); len(value) > 2 && value[:2] == "C." {
			_ = os.Setenv(name, "en_US"+value[1:])
		}
	}
}
