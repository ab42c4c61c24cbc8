package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectFolder checks all that the working folder holds, hidden files too.
func expectFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %.80q, want %q", got, want)
	}
}

func TestAFileIsReplacedOnlyWhenAllowedAndComplete(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Check("a", false))
	must(t, Write("a", false, text("first")))
	for _, err := range []error{Check("a", false), Write("a", false, text("second"))} {
		if !errors.Is(err, ErrExists) {
			t.Errorf("without overwrite: %v", err)
		}
	}
	err := Write("a", true, func(w io.Writer) error {
		return errors.Join(text(strings.Repeat("x", 1<<20))(w), syscall.ENOSPC)
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("on a full disk: %v", err)
	}
	expectFolder(t, map[string]string{"a": "first"})
	must(t, Write("a", true, text("third")))
	expectFolder(t, map[string]string{"a": "third"})
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	err := Write("a", false, func(io.Writer) error { return os.WriteFile("a", []byte("theirs"), 0o666) })
	if !errors.Is(err, ErrExists) {
		t.Errorf("got %v", err)
	}
	expectFolder(t, map[string]string{"a": "theirs"})
}

func TestAGroupIsAllOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("old", false, text("before")))
	var group Group
	for _, name := range []string{"old", "new", "blocked"} {
		must(t, group.Add(name, true, text("after")))
	}
	must(t, os.Mkdir("blocked", 0o777))
	if group.Commit() == nil {
		t.Error("a file replaced a folder")
	}
	expectFolder(t, map[string]string{"old": "before", "blocked": ""})
}

func TestPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither")
	}
	t.Chdir(t.TempDir())
	mode := func(name string) os.FileMode {
		info, err := os.Lstat(name)
		must(t, err)
		return info.Mode()
	}
	must(t, os.WriteFile("ordinary", nil, 0o666))
	must(t, Write("new", false, text("")))
	must(t, os.WriteFile("private", nil, 0o600))
	must(t, os.Symlink("private", "link"))
	must(t, Write("link", true, text("through")))
	if mode("new") != mode("ordinary") || mode("private") != 0o600 || mode("link")&os.ModeSymlink == 0 {
		t.Errorf("new %v, private %v, link %v", mode("new"), mode("private"), mode("link"))
	}
	must(t, os.Chmod("private", 0o400))
	for path, cause := range map[string]string{"private": "write-protected", filepath.Join("no", "such"): "does not exist", ".": "folder"} {
		if err := Write(path, true, text("")); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
	expectFolder(t, map[string]string{"ordinary": "", "new": "", "private": "through", "link": "through"})
}

func TestAKillLeavesTheEarlierFile(t *testing.T) {
	if os.Getenv("BE_KILLED") != "" {
		must(t, Write("a", true, func(w io.Writer) error {
			must(t, text(strings.Repeat("x", 1<<20))(w))
			fmt.Println("halfway")
			_, err := os.Stdin.Read(make([]byte, 1))
			return err
		}))
		return
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	must(t, Write("a", false, text("first")))
	child := exec.Command(self, "-test.run", t.Name())
	child.Env = append(os.Environ(), "BE_KILLED=1")
	_, err = child.StdinPipe()
	must(t, err)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	must(t, errors.Join(err, child.Process.Kill()))
	_ = child.Wait()
	if probe := createUnnamed("."); probe != nil {
		must(t, probe.Close())
		expectFolder(t, map[string]string{"a": "first"})
	} else if content, _ := os.ReadFile("a"); string(content) != "first" {
		t.Errorf("the file holds %.20q", content)
	}
}
