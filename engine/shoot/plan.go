// Package shoot exports all the images of a project into one folder.
//
// NewPlan names the outputs, so that a caller can ask before replacing any, and Run makes them, several at a time.
package shoot

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"monge/engine/imageio"
	"monge/engine/project"
)

// Plan is a project and where each of its images will go.
type Plan struct {
	Items   []Item
	Notices []string // of images that were left out or renamed

	project project.Project
	folder  string
	journal *journal
}

// Item is one image's place in a plan.
type Item struct {
	Image  string `json:"image"`
	Output string `json:"output"`
	index  int    // among the project's images
	// refusal is set if the output is one of the project's inputs, which a shoot never replaces.
	refusal error
}

// NewPlan gives each image an output of its own name in the folder, which need not exist yet. It writes nothing.
// The extension, such as ".jpg", sets the format of all; without one each image keeps its own.
func NewPlan(p project.Project, folder, extension string) (*Plan, error) {
	if p.Mode == project.ModeMaterial {
		return nil, errors.New("materials are exported one at a time")
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, and several images need a folder", folder)
	}
	plan, realFolder := &Plan{project: p, folder: folder, journal: readJournal(folder)}, resolved(folder)
	used := p
	used.Images = nil
	for i, image := range p.Images {
		switch {
		case resolved(filepath.Dir(image.Path)) != realFolder:
			plan.Items = append(plan.Items, Item{Image: image.Path, index: i})
			used.Images = append(used.Images, image)
		case plan.journal.made(filepath.Base(image.Path)):
			plan.Notices = append(plan.Notices, fmt.Sprintf("%s is an earlier result, so it is left out.", image.Path))
		default:
			return nil, fmt.Errorf("%s holds images of the shoot, so the results need another folder", folder)
		}
	}
	if plan.Items == nil {
		return nil, errors.New("there are no images to change")
	}
	plan.name(extension)

	inputs := map[string]bool{}
	for _, file := range used.Files() {
		inputs[resolved(file.Path)] = true
	}
	for i, item := range plan.Items {
		if inputs[resolved(item.Output)] {
			plan.Items[i].refusal = fmt.Errorf("cannot write %s: it is an input of this shoot", item.Output)
		}
	}
	return plan, nil
}

// resolved is one spelling for all the paths of a file.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// name numbers the second and later images that want one name. Case is ignored, as many disks ignore it.
func (plan *Plan) name(extension string) {
	wanted, owners := make([]string, len(plan.Items)), map[string]int{}
	for i, item := range slices.Backward(plan.Items) {
		wanted[i] = outputName(item.Image, extension)
		owners[strings.ToLower(wanted[i])] = i
	}
	numbers := map[string]int{} // the last that each name was given
	for i := range plan.Items {
		name, key, item := wanted[i], strings.ToLower(wanted[i]), &plan.Items[i]
		if owner := owners[key]; owner != i {
			extension := filepath.Ext(name)
			for taken := true; taken; _, taken = owners[strings.ToLower(name)] {
				numbers[key]++
				name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(wanted[i], extension), numbers[key]+1, extension)
			}
			owners[strings.ToLower(name)] = i
			plan.Notices = append(plan.Notices, fmt.Sprintf("%s becomes %s, as %s has the same name.", item.Image, name, plan.Items[owner].Image))
		}
		item.Output = filepath.Join(plan.folder, name)
	}
}

// outputName keeps a format that can be written. Otherwise a phone's photo becomes a JPEG, and anything else a PNG.
func outputName(image, wanted string) string {
	name, own := filepath.Base(image), filepath.Ext(image)
	if imageio.IsImageName(name) {
		name = strings.TrimSuffix(name, own)
	}
	switch {
	case wanted != "":
		return name + wanted
	case imageio.CanWrite(image):
		return name + own
	case slices.Contains([]string{".heic", ".heif", ".hif"}, strings.ToLower(own)):
		return name + ".jpg"
	}
	return name + ".png"
}

// Outputs lists the files that a run makes.
func (plan *Plan) Outputs() []string {
	var outputs []string
	for _, item := range plan.Items {
		outputs = append(outputs, item.Output)
	}
	return outputs
}

// Existing lists the outputs that are there already.
func (plan *Plan) Existing() []string {
	return slices.DeleteFunc(plan.Outputs(), func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	})
}
