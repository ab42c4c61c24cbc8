package engine

import (
	"context"
	"errors"
	"strconv"

	"monge/engine/colorspace"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// ExportOptions are the choices of an export that are no part of the project.
type ExportOptions struct {
	Overwrite bool
	Progress  func(fraction float64) // may be nil
}

// Export writes the result at full size, with the strengths and output settings of p, and returns notices for the user.
// A material's path is a folder. A failure leaves any earlier file whole.
func Export(ctx context.Context, r *Result, p project.Project, path string, options ExportOptions) ([]string, error) {
	if r.Draft {
		return nil, errors.New("a draft cannot be exported")
	}
	if o, ok := r.outcome.(*materialOutcome); ok {
		return o.export(ctx, p, path, options)
	}
	depth, err := strconv.Atoi(p.Output.Depth)
	if err != nil { // "keep"
		depth = r.Image.Image.Format().Depth
	}
	depth = imageio.DepthFor(path, depth)
	src := r.outcome.picture(view{project: p, before: r.Image.Image, depth: depth})
	if p.Output.Profile == "srgb" {
		src = raster.Convert(src, colorspace.SRGB())
	}
	return imageio.Write(ctx, path, src, imageio.Options{
		Quality: p.Output.Quality, Depth: depth, Metadata: r.Image.Metadata, KeepLocation: p.Output.KeepLocation,
		Overwrite: options.Overwrite, Progress: options.Progress,
	})
}
