package panel

import (
	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
)

// shoot is the section of what concerns all the images, when there are several.
func shoot(e *editor.Editor) Part {
	fit := Form[project.ShootSettings]{Editor: e, In: inMode(project.ModeColor, func(p *project.Project) *project.ShootSettings { return &p.Shoot })}
	source := control.NewElasticText("", control.Caption)
	here := control.NewButton("Fit on This Image", control.Plain, e.FitHere)
	here.Hint = "Fit the look that all the images get on the one on show."
	once := When(func() bool { return e.Project().FitsOnce() }, Part{control.Column(4, source, here), func() {
		p := e.Project()
		source.SetText("Fitted on " + nameOf(p.Images[p.LookImage()].Picture))
		control.Show(here, p.LookImage() != p.Current)
	}})
	return When(func() bool { return len(e.Project().Images) > 1 }, Section("Shoot", true, fit.Part(), once))
}
