package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"monge/engine/project"
)

// writeFlags are those of every command that writes.
type writeFlags struct {
	Overwrite bool `help:"Replace files that exist."`
	JSON      bool `help:"Report in JSON."`
}

// transferFlags are those of every mode.
type transferFlags struct {
	References             []string    `name:"reference" short:"r" required:"" sep:"none" type:"path" placeholder:"FILE" help:"The example to follow. Repeat it for several."`
	Weights                []float64   `name:"weight" sep:"none" placeholder:"W" help:"How much the nth reference counts, from 0 to 10 (default 1)."`
	Crops                  []cropFlag  `name:"crop" sep:"none" placeholder:"L,T,R,B" help:"What to leave out at the edges of the nth reference, as fractions of its size."`
	Mask                   string      `name:"labels" type:"path" placeholder:"MASK" help:"The image's regions. They pair with the references' by color."`
	ReferenceMasks         []string    `name:"reference-labels" sep:"none" placeholder:"MASK" help:"The nth reference's regions; \"\" for none."`
	Labels                 []labelFlag `name:"label" sep:"none" placeholder:"RRGGBB=SETTING" help:"What to do with the label of a color: keep, everywhere, or a strength from 0 to 1."`
	SaveProject            string      `type:"path" placeholder:"FILE" help:"Also save the job as a .monge project."`
	project.ImageSettings  `embed:""`
	project.CommonSettings `embed:""`
}

// project is the job that the flags describe, on some images.
func (f *transferFlags) project(mode project.Mode, images ...string) (project.Project, error) {
	p := project.New()
	p.Mode, p.Common = mode, f.CommonSettings
	if max(len(f.Weights), len(f.Crops), len(f.ReferenceMasks)) > len(f.References) {
		return p, misuse("there are more of --weight, --crop or --reference-labels than references")
	}
	for _, path := range images {
		picture := project.Picture{File: project.File{Path: path}, Mask: project.File{Path: f.Mask}}
		p.Images = append(p.Images, project.Image{Picture: picture, ImageSettings: f.ImageSettings})
	}
	for i, path := range f.References {
		r := project.NewReference(project.Picture{File: project.File{Path: path}})
		if i < len(f.Weights) {
			r.Weight = f.Weights[i]
		}
		if i < len(f.Crops) {
			r.Crop = project.Crop(f.Crops[i])
		}
		if i < len(f.ReferenceMasks) && f.ReferenceMasks[i] != "" {
			var err error
			if r.Mask.Path, err = filepath.Abs(f.ReferenceMasks[i]); err != nil {
				return p, err
			}
		}
		p.References = append(p.References, r)
	}
	for _, l := range f.Labels {
		i := slices.IndexFunc(p.Labels, func(other project.Label) bool { return other.Key == l.key })
		if i < 0 {
			i, p.Labels = len(p.Labels), append(p.Labels, project.NewLabel(l.key, l.key.String()))
		}
		if l.action != "" {
			p.Labels[i].Action = l.action
		} else {
			p.Labels[i].Strength = l.strength
		}
	}
	return p, nil
}

// job sends a project that came from the flags to an output.
func (f *transferFlags) job(p project.Project, out string, write writeFlags) job {
	return job{project: p, out: out, saveProject: f.SaveProject, named: len(p.Labels), writeFlags: write}
}

type cropFlag project.Crop

func (c *cropFlag) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text)+"\n", "%g,%g,%g,%g\n", &c.Left, &c.Top, &c.Right, &c.Bottom); err != nil {
		return fmt.Errorf("%q is not four fractions, such as 0,0,0,0.1", text)
	}
	return nil
}

// labelFlag sets either a label's action or its strength.
type labelFlag struct {
	key      project.Color
	action   string
	strength float64
}

func (l *labelFlag) UnmarshalText(text []byte) error {
	color, setting, _ := strings.Cut(string(text), "=")
	if setting == "" {
		return errors.New("give a color and a setting, such as 0000ff=keep or ff0000=0.5")
	}
	var err error
	if l.strength, err = strconv.ParseFloat(setting, 64); err != nil {
		l.action = setting
	}
	return l.key.UnmarshalText([]byte(color))
}
