package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/safefile"
	"monge/engine/shoot"
)

// shootFlags are those of a command that takes any number of images.
type shootFlags struct {
	Out    string `short:"o" required:"" placeholder:"FILE|FOLDER" help:"The file to write, whose extension sets the format, or a folder for several images."`
	Format string `group:"Several images" default:"keep" enum:"keep,jpg,png,tif,webp" help:"The format of the results in a folder."`
	Resume bool   `group:"Several images" help:"Skip the results that an earlier run made from the same images and settings."`
}

const keepFormat = "keep"

// listImages replaces folders by their pictures, other than the job's own masks or LUT, and reports whether that is a shoot.
func (h Host) listImages(arguments []string, others ...string) (images []string, several bool) {
	images, notices := shoot.List(arguments)
	h.tell(notices...)
	images = slices.DeleteFunc(images, func(path string) bool {
		isIt := func(other string) bool {
			absolute, _ := filepath.Abs(other)
			return absolute == path
		}
		return slices.ContainsFunc(others, isIt) && !slices.Contains(arguments, path)
	})
	return images, len(arguments) > 1 || isFolder(arguments[0])
}

// run does the job as a shoot if it has several images or its output is a folder.
func (f shootFlags) run(ctx context.Context, host Host, j job, several bool) error {
	// Pixels hold no pointers, so collecting early costs next to nothing, and takes a third off the peak of memory.
	defer debug.SetGCPercent(debug.SetGCPercent(30))
	j.out = kong.ExpandPath(f.Out)
	switch {
	case isFolder(j.out) || f.Out != "" && os.IsPathSeparator(f.Out[len(f.Out)-1]):
	case several && imageio.IsImageName(f.Out):
		return misuse("several images need a folder for -o, and %s names a picture", f.Out)
	case several:
	case f.Resume || f.Format != keepFormat:
		return misuse("--resume and --format are for a folder of results; the name of one file sets its format")
	default:
		return j.run(ctx, host)
	}
	return j.runShoot(ctx, host, f)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (j job) runShoot(ctx context.Context, host Host, flags shootFlags) error {
	start, e := time.Now(), engine.New()
	if j.lut.Path != "" && len(j.project.Images) > 1 && j.project.Shoot.Fit != project.FitOnce {
		return misuse("each image gets a look of its own, so --lut needs --fit once")
	}
	if err := j.project.Validate(); err != nil {
		return usageError{err}
	}
	extension := ""
	if flags.Format != keepFormat {
		extension = "." + flags.Format
	}
	plan, err := shoot.NewPlan(j.project, j.out, extension)
	if err != nil {
		return err
	}
	if filepath.Dir(j.lut.Path) == j.out || filepath.Dir(j.saveProject) == j.out {
		_ = os.MkdirAll(j.out, 0o777) // the check says why, if it fails
	}
	if err := j.checkBeside(plan.Outputs()...); err != nil {
		return err
	}
	report := shootReport{Folder: j.out, Notices: plan.Notices}
	var beside safefile.Group
	defer beside.Discard()
	if err := j.prepareShoot(ctx, e.ForOneImage(), &beside, &report); err != nil {
		return err
	}

	bar := host.newProgress()
	defer bar.close()
	options := shoot.Options{Overwrite: j.Overwrite, Resume: flags.Resume, Progress: func(finished int, fraction float64) {
		bar.show(fmt.Sprintf("%d of %d images", finished, len(plan.Items)), fraction)
	}}
	if !j.JSON {
		host.tell(report.Notices...)
		options.Finished = func(o shoot.Outcome) {
			bar.clear()
			host.tellOutcome(o)
		}
	}
	outcomes, err := plan.Run(ctx, e, options)
	bar.close()
	if outcomes == nil {
		return err
	}
	if err == nil {
		err = beside.Commit()
	}
	if err != nil {
		report.LUTs = nil
	}
	report.count(outcomes)
	report.Seconds = time.Since(start).Seconds()
	return cmp.Or(report.print(host, j.JSON), err, report.failure(outcomes))
}

// prepareShoot does what concerns only the current image: it checks the named labels, and adds the LUTs and the project to a group.
func (j job) prepareShoot(ctx context.Context, e *engine.Engine, group *safefile.Group, report *shootReport) error {
	if j.named == 0 && j.lut.Path == "" && j.saveProject == "" {
		return nil
	}
	var err error
	if j.project, err = e.Pin(ctx, j.project); err != nil {
		return err
	}
	if err := j.checkNamedLabels(ctx, e); err != nil {
		return err
	}
	if j.lut.Path != "" {
		result, err := e.Finish(ctx, j.project, nil)
		if err != nil {
			return err
		}
		luts, notices, err := j.lut.export(ctx, result, j.project, group, j.Overwrite)
		if err != nil {
			return err
		}
		report.LUTs, report.Notices = luts, append(report.Notices, notices...)
	}
	if j.saveProject == "" {
		return nil
	}
	text, err := project.Marshal(j.saveProject, j.project)
	if err != nil {
		return err
	}
	return group.Add(j.saveProject, j.Overwrite, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
