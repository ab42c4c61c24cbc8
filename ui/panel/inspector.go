package panel

import (
	"fyne.io/fyne/v2/container"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// InspectorText is the width of text in the inspector.
const InspectorText = theme.InspectorWidth - 2*theme.Margin

// technical reports whether a setting belongs in the solver's section, which a photographer need never open.
func technical(name string) bool { return name == "method" || name == "colors" || name == "loss" }

func everyday(name string) bool { return !technical(name) && !isLock(name) }

// Inspector is the panel of settings, with more sections between those of the transfer and the labels.
func Inspector(e *editor.Editor, more ...Part) Part {
	solves := func() bool { return !e.Project().UsesLook() }
	color := inMode(project.ModeColor, func(p *project.Project) *project.ColorSettings { return &p.Color })
	texture := inMode(project.ModeTexture, func(p *project.Project) *project.TextureSettings { return &p.Texture })
	material := inMode(project.ModeMaterial, func(p *project.Project) *project.MaterialSettings { return &p.Material })
	solver := inMode(project.ModeColor, func(p *project.Project) *project.SolverSettings { return &p.Solver })
	// Another seed is a new variation of a texture, but hardly changes a color match.
	seed := func(everyday bool) func(*project.Project) *project.CommonSettings {
		return func(p *project.Project) *project.CommonSettings {
			if everyday == (p.Mode == project.ModeColor) {
				return nil
			}
			return &p.Common
		}
	}
	transfer := Section("Transfer", true,
		Form[project.ImageSettings]{Editor: e, In: currentImage}.Part(),
		shareStrength(e),
		Form[project.ColorSettings]{Editor: e, In: color, Only: everyday}.Part(),
		Form[project.TextureSettings]{Editor: e, In: texture, Only: everyday}.Part(),
		Form[project.MaterialSettings]{Editor: e, In: material, Only: everyday, Enabled: materialUses}.Part(),
		Form[project.CommonSettings]{Editor: e, In: seed(true)}.Part())
	advanced := Section("Solver", false,
		Form[project.ColorSettings]{Editor: e, In: color, Only: technical, Explain: InspectorText}.Part(),
		Form[project.SolverSettings]{Editor: e, In: solver, Enabled: solverUses, Explain: InspectorText}.Part(),
		Form[project.TextureSettings]{Editor: e, In: texture, Only: technical, Explain: InspectorText}.Part(),
		Form[project.MaterialSettings]{Editor: e, In: material, Only: technical, Explain: InspectorText}.Part(),
		Form[project.CommonSettings]{Editor: e, In: seed(false), Explain: InspectorText}.Part())
	all := Stack(0, transfer, Stack(0, more...), shoot(e), Labels(e), When(solves, advanced))
	return Part{control.Sized(theme.InspectorWidth, 0, container.NewVScroll(all.CanvasObject)), all.Sync}
}

func inMode[T any](mode project.Mode, in func(*project.Project) *T) func(*project.Project) *T {
	return func(p *project.Project) *T {
		if p.Mode != mode || p.UsesLook() {
			return nil
		}
		return in(p)
	}
}

func currentImage(p *project.Project) *project.ImageSettings {
	if len(p.Images) == 0 {
		return nil
	}
	return &p.Images[p.Current].ImageSettings
}

// solverUses reports whether a setting of the transport solver has any effect.
func solverUses(p project.Project, name string) bool {
	switch {
	case p.Color.Method != project.MethodTransport:
		return false
	case p.Solver.Exact:
		return name == "exact"
	}
	return name != "sigma" || p.Solver.Auxiliary == project.AuxiliaryMixture
}
