package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"monge/engine/colorspace"
	"monge/engine/imageio"
	"monge/engine/label"
	"monge/engine/lut"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/safefile"
)

// pointwise is an outcome that LUTs can hold.
type pointwise interface {
	// regionMap gives the image's labels, or nil, and what its planes stand for.
	regionMap() (*label.Map, []project.Label)
	// planePicture gives any picture the change of one plane all over, a pixel at a time.
	planePicture(plane int, v view) raster.Source
}

// LUTOptions are the choices in exporting a look.
type LUTOptions struct {
	Size      int // nodes a side; 0 is the format's default
	Overwrite bool
	Group     *safefile.Group // if set, the files appear only when it is committed
}

// ExportLUT writes a result of color mode, at the strengths of p, as a .cube file or a Hald PNG. It returns the files and notices.
// Where labels get different looks, it writes a LUT and a matte for each instead, named after the path, all or none.
func ExportLUT(ctx context.Context, r *Result, p project.Project, path string, options LUTOptions) (files, notices []string, err error) {
	outcome, ok := r.outcome.(pointwise)
	if !ok || r.Draft {
		return nil, nil, errors.New("only a finished result of color mode can be a LUT")
	}
	size, err := lut.SizeFor(path, options.Size)
	if err != nil {
		return nil, nil, err
	}
	space := r.Image.Image.Format().Space
	if p.Output.Profile == "srgb" {
		space = colorspace.SRGB()
	}
	sample := func(plane, size int) (*lut.LUT, error) {
		return lut.Sample(ctx, size, space, func(lattice raster.Source) raster.Source {
			return outcome.planePicture(plane, view{project: p, before: lattice, depth: 16, tableOnly: true})
		})
	}
	regions, labels := outcome.regionMap()
	planes, err := planesToWrite(regions, len(labels), sample)
	if err != nil {
		return nil, nil, err
	}

	group := options.Group
	if group == nil {
		group = new(safefile.Group)
		defer group.Discard()
	}
	for _, plane := range planes {
		file, title := path, "The look that Monge gave "+filepath.Base(r.Image.Path)
		if len(planes) > 1 {
			stem, name := nameOfPlane(path, plane, labels)
			file, title = stem+filepath.Ext(path), title+", for "+name
			files = append(files, stem+"-matte.png")
			matte := regions.Matte(raster.Convert(r.Image.Image, r.Image.Working.Space), plane)
			if _, err := imageio.Write(ctx, stem+"-matte.png", matte, imageio.Options{Overwrite: options.Overwrite, Group: group}); err != nil {
				return nil, nil, err
			}
		}
		table, err := sample(plane, size)
		if err == nil {
			err = table.Write(ctx, group, file, title, options.Overwrite)
		}
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	if options.Group == nil {
		err = group.Commit()
	}
	return files, lutNotices(files, space), err
}

func lutNotices(files []string, space *colorspace.Space) (notices []string) {
	if len(files) > 1 {
		notices = append(notices, fmt.Sprintf("A LUT cannot hold regions, so each of the %d has its own LUT and matte, such as %s and %s.",
			len(files)/2, filepath.Base(files[1]), filepath.Base(files[0])))
	}
	if name := lut.NameOf(space); name != colorspace.SRGB().Name {
		notices = append(notices, fmt.Sprintf("The LUT is for pictures in %s, as the image is. The output profile sRGB makes one for video and games.", name))
	}
	return notices
}

// planesToWrite lists the planes that the image has, or just one of them if all get the same look.
func planesToWrite(regions *label.Map, rest int, sample func(plane, size int) (*lut.LUT, error)) ([]int, error) {
	const probeSize = 5
	if regions == nil {
		return []int{rest}, nil
	}
	var planes []int
	var probes []*lut.LUT
	for plane := range rest + 1 {
		if regions.Area(plane) == 0 {
			continue
		}
		probe, err := sample(plane, probeSize)
		if err != nil {
			return nil, err
		}
		planes, probes = append(planes, plane), append(probes, probe)
	}
	if slices.ContainsFunc(probes, func(probe *lut.LUT) bool { return !reflect.DeepEqual(probe, probes[0]) }) {
		return planes, nil
	}
	return planes[:1], nil
}

// nameOfPlane gives the start of the names of a plane's files, and words for it. The number keeps equal names apart.
func nameOfPlane(path string, plane int, labels []project.Label) (stem, name string) {
	const longest = 32
	stem = strings.TrimSuffix(path, filepath.Ext(path))
	if plane == len(labels) {
		return stem + "-unlabeled", "what is unlabeled"
	}
	name = labels[plane].Name
	words := strings.FieldsFunc(fmt.Sprintf("%d %.*s", plane+1, longest, name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	return stem + "-" + strings.Join(words, "-"), "the label " + name
}
