package cli

import (
	"context"
	"slices"

	"monge/engine"
	"monge/engine/lut"
	"monge/engine/project"
	"monge/engine/safefile"
)

// lutFlags ask for a job's look as a LUT.
type lutFlags struct {
	Path string `name:"lut" type:"path" placeholder:"FILE" help:"Also write the look as a .cube file or a Hald .png. With labels, each gets a LUT and a matte."`
	Size int    `name:"lut-size" placeholder:"N" help:"The LUT's nodes a side, from 2 to 129 (default 33, and 64 for a Hald, which needs a square)."`
}

// check is given the names of the job's other outputs.
func (f lutFlags) check(others ...string) error {
	switch {
	case f.Path == "" && f.Size != 0:
		return misuse("--lut-size needs --lut")
	case f.Path == "":
		return nil
	case slices.Contains(others, f.Path):
		return misuse("the LUT and another output cannot both be %s", f.Path)
	}
	if _, err := lut.SizeFor(f.Path, f.Size); err != nil {
		return usageError{err}
	}
	return nil
}

// export adds the LUTs, if any are asked for, to a group of files.
func (f lutFlags) export(ctx context.Context, r *engine.Result, p project.Project, group *safefile.Group, overwrite bool) (files, notices []string, err error) {
	if f.Path == "" {
		return nil, nil, nil
	}
	return engine.ExportLUT(ctx, r, p, f.Path, engine.LUTOptions{Size: f.Size, Overwrite: overwrite, Group: group})
}
