package panel

import (
	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
)

// shoot is the section of how several images get their look.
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
	shares := func() bool { return len(e.Project().Images) > 1 && fit.section() != nil }
	return When(shares, Section("Shoot", true, fit.Part(), once))
}

// shareStrength shows under the slider once the images' strengths differ, lest it be taken for that of the whole shoot.
func shareStrength(e *editor.Editor) Part {
	button := control.NewButton("Use This Strength for All", control.Plain, e.ShareStrength)
	button.Hint = "Each image of the shoot has a strength of its own."
	return When(e.StrengthsDiffer, Part{CanvasObject: button})
}
