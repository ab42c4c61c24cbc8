package project

// Each setting is declared once, here. Its flag, its control and its validation all come from its tags:
// title, help, default, and either enum (with titles) or min and max (with scale:"log" where ratios matter).

// CommonSettings hold in every mode.
type CommonSettings struct {
	Seed int `json:"seed" title:"Seed" default:"1" min:"0" max:"9999" help:"Another seed gives another variation of the same look."`
}

// ImageSettings are each image's own.
type ImageSettings struct {
	Strength float64 `json:"strength" title:"Strength" default:"1" min:"0" max:"1" help:"How much of the change to apply."`
}

// ReferenceSettings are each reference's own.
type ReferenceSettings struct {
	Weight float64 `json:"weight" title:"Weight" default:"1" min:"0" max:"10" help:"How much this reference counts beside the others."`
}

// LabelSettings are each label's own.
type LabelSettings struct {
	Action   string  `json:"action" title:"Action" default:"match" enum:"match,keep,everywhere" titles:"Match its partner,Leave unchanged,Measure here and apply everywhere" help:"What happens to this region."`
	Strength float64 `json:"strength" title:"Strength" default:"1" min:"0" max:"1" help:"How much of the change this region gets."`
}

// The values of ColorSettings.Method. The last two are also the values of a Loss.
const (
	MethodTransport   = "transport"
	MethodWasserstein = "wasserstein"
	MethodCramer      = "cramer"
)

// ColorSettings steer color mode.
type ColorSettings struct {
	Method         string  `json:"method" title:"Method" default:"transport" enum:"transport,wasserstein,cramer" titles:"Transport plan,Sliced Wasserstein,Sliced Cramér" help:"How the colors are matched."`
	Smoothness     float64 `json:"smoothness" title:"Smoothness" default:"0.5" min:"0" max:"1" help:"From the most faithful match to the gentlest."`
	Proportions    float64 `json:"proportions" title:"Proportions" default:"1" min:"0" max:"1" help:"How strictly the reference's amount of each color is matched."`
	KeepBrightness float64 `json:"keep_brightness" title:"Keep brightness" default:"0" min:"0" max:"1" help:"How much of the image's own lightness stays."`
	Colors         int     `json:"colors" title:"Colors" default:"1024" min:"16" max:"16384" scale:"log" help:"The number of colors that stand for each picture."`
}

// The values of SolverSettings.Auxiliary.
const (
	AuxiliaryMixture = "mixture"
	AuxiliaryPixels  = "pixels"
)

// SolverSettings steer the transport plan.
type SolverSettings struct {
	Auxiliary string  `json:"auxiliary" title:"Auxiliary measure" default:"mixture" enum:"mixture,pixels" titles:"Gaussian mixture,The image's pixels" help:"What the first, rough transport starts from."`
	Sigma     float64 `json:"sigma" title:"σ" default:"0.5" min:"0.01" max:"100" scale:"log" help:"The blur around each color, in units of the least distance between two."`
	K         int     `json:"k" title:"k" default:"8" min:"0" max:"64" help:"Neighbors added to each likely pairing: more is closer to optimal, and slower."`
	Theta     float64 `json:"theta" title:"θ" default:"0.5" min:"0.05" max:"2" scale:"log" help:"The mass that the rough transport may misplace: less is slower."`
	Exact     bool    `json:"exact" title:"Exact" default:"false" help:"Keep going until the plan is proven optimal."`
}

// TextureSettings steer texture mode.
type TextureSettings struct {
	Layout float64 `json:"layout" title:"Hold layout" default:"0.5" min:"0" max:"1" help:"How firmly the image's own shapes are held."`
	Scale  float64 `json:"scale" title:"Feature size" default:"1" min:"0.25" max:"4" scale:"log" help:"The size of the reference's features."`
	Tile   bool    `json:"tile" title:"Seamless tile" default:"false" help:"Match across the edges, so that the result repeats without a seam."`
	Loss   string  `json:"loss" title:"Loss" default:"wasserstein" enum:"wasserstein,cramer" titles:"Sliced Wasserstein,Sliced Cramér" help:"How the patches are compared."`
}

// MaterialSettings steer material mode.
type MaterialSettings struct {
	Layout        float64 `json:"layout" title:"Hold layout" default:"0.5" min:"0" max:"1" help:"How firmly the material's own shapes are held."`
	Scale         float64 `json:"scale" title:"Feature size" default:"1" min:"0.25" max:"4" scale:"log" help:"The size of the reference's features. At 1 the reference spans one tile."`
	Relief        float64 `json:"relief" title:"Relief" default:"1" min:"0" max:"3" help:"How deep a photo's bumps are taken to be."`
	Loss          string  `json:"loss" title:"Loss" default:"wasserstein" enum:"wasserstein,cramer" titles:"Sliced Wasserstein,Sliced Cramér" help:"How the patches are compared."`
	LockColor     bool    `json:"lock_color" title:"Lock color" default:"false" help:"Keep the color map as it is."`
	LockNormal    bool    `json:"lock_normal" title:"Lock normal" default:"false" help:"Keep the normals as they are, and with them height and occlusion."`
	LockRoughness bool    `json:"lock_roughness" title:"Lock roughness" default:"false" help:"Keep the roughness or gloss map as it is."`
	LockMetalness bool    `json:"lock_metalness" title:"Lock metalness" default:"false" help:"Keep the metalness map as it is."`
	LockHeight    bool    `json:"lock_height" title:"Lock height" default:"false" help:"Keep the height map from following the normals."`
	LockOcclusion bool    `json:"lock_occlusion" title:"Lock occlusion" default:"false" help:"Keep the occlusion map from following the normals."`
}

// OutputSettings steer how pictures are written.
type OutputSettings struct {
	Quality      int    `json:"quality" title:"Quality" default:"92" min:"1" max:"100" help:"The quality of JPEG and WebP files."`
	Depth        string `json:"depth" title:"Depth" default:"keep" enum:"keep,8,16" titles:"As the image,8 bits,16 bits" help:"The bits a channel of PNG and TIFF files."`
	Profile      string `json:"profile" title:"Color profile" default:"keep" enum:"keep,srgb" titles:"As the image,sRGB for the web" help:"Keep the image's color profile, or convert to sRGB."`
	KeepLocation bool   `json:"keep_location" title:"Keep location" default:"false" help:"Carry the GPS position over to the result."`
}

// The values of ShootSettings.Fit.
const (
	FitEach = "each"
	FitOnce = "once"
)

// ShootSettings steer the export of all the images together.
type ShootSettings struct {
	Fit string `json:"fit" title:"Look" default:"each" enum:"each,once" titles:"Match each image,Same for all" help:"Match each image to the references, to unify a shoot, or fit one look for all, as video frames need."`
}
