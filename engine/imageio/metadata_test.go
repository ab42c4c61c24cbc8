package imageio

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/imageio/ifd"
)

const dronePacket = `<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:drone="http://www.dji.com/drone-dji/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:raw="http://ns.adobe.com/camera-raw-settings/1.0/" drone:GpsLongtitude="12.3456" raw:Exposure2012="+0.75">
<drone:Latitude>65.4321</drone:Latitude><dc:source>A &amp; B &lt;"é"&gt;</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>`

func sampleMetadata() Metadata {
	return Metadata{
		main: ifd.Directory{tagArtist: ifd.Text("Studio")}, camera: ifd.Directory{0x829a: ifd.Rational(1, 250)},
		xmp: []byte(dronePacket), iptc: []byte("\x1c\x02\x74\x00\x03(c)"), dpi: [2]float64{300, 300},
	}
}

func TestCameraDataCarriesOverAndThePositionDoesNot(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "in.jpg", smallScene(false), Options{})
	save(t, "thumb.jpg", smallScene(false), Options{})
	tool(t, "exiftool -n -overwrite_original -ExifByteOrder=II -Make=Acme -ExposureTime=0.004 -LensModel=50mm -UserComment=Grüße -Copyright=©Studio "+
		"-Orientation=6 -XResolution=300 -YResolution=300 -ResolutionUnit=2 -GPSLatitude=48.8584 -XMP:GPSLongitude=2.2945 -XMP:Orientation=6 -XMP:Rating=4 "+
		"-IPTC:Keywords=harbor -ThumbnailImage<=thumb.jpg in.jpg")
	file := open(t, "in.jpg")
	for _, name := range []string{"a.jpg", "a.png", "a.tif", "a.webp"} {
		for _, keep := range []bool{false, true} {
			save(t, name, file.Image, Options{Metadata: file.Metadata, KeepLocation: keep})
			save(t, "again-"+name, file.Image, Options{Metadata: open(t, name).Metadata, KeepLocation: true})
			if !bytes.Equal(content(t, name), content(t, "again-"+name)) {
				t.Errorf("%s does not give its metadata back", name)
			}
		}
	}
	list := func(name string) string { return tool(t, "exiftool -n -a -S "+name) }
	for _, name := range []string{"a.jpg", "a.png", "a.tif", "a.webp"} {
		if kept := list(name); !strings.Contains(kept, "48.8584") || !strings.Contains(kept, "2.2945") {
			t.Errorf("%s lost the position that it was to keep", name)
		}
		save(t, name, file.Image, Options{Metadata: file.Metadata})
		tags := list(name)
		wanted := []string{"Make: Acme", "ExposureTime: 0.004", "LensModel: 50mm", "Grüße", "©Studio", "Orientation: 1", "ExifImageWidth: 67", "XResolution: 300", "Rating: 4"}
		if name == "a.jpg" || name == "a.tif" {
			wanted = append(wanted, "harbor")
		}
		for _, want := range wanted {
			if !strings.Contains(tags, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		for _, unwanted := range []string{"GPS", "Thumbnail", "Orientation: 6", "Warning"} {
			if strings.Contains(tags, unwanted) {
				t.Errorf("%s has %q:\n%s", name, unwanted, tags)
			}
		}
	}
}

func TestACamerasAdobeRGBNeedsNoProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.jpg", smallScene(false), Options{})
	tool(t, "exiftool -n -overwrite_original -icc_profile= -ExifIFD:ColorSpace=65535 -InteropIndex=R03 a.jpg")
	if space := open(t, "a.jpg").Image.Format().Space; space != colorspace.AdobeRGB() {
		t.Errorf("got %s", space.Name)
	}
}

func TestBrokenMetadataDoesNotBlockThePicture(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.jpg", smallScene(false), Options{Metadata: sampleMetadata()})
	data, want := content(t, "a.jpg"), open(t, "a.jpg").Image
	exif := bytes.Index(data, []byte(exifPrefix))
	for at := exif; at < exif+150; at++ {
		damaged := bytes.Clone(data)
		damaged[at] = 0xfe
		file, err := decode(t.Context(), damaged, false)
		must(t, err)
		expectNear(t, file.Image, want, 0)
	}
	must(t, os.WriteFile("a.jpg", bytes.Replace(data, []byte("acsp"), []byte("????"), 1), 0o666))
	if notices := open(t, "a.jpg").Notices; len(notices) != 1 || !strings.Contains(notices[0], "profile") {
		t.Errorf("notices of a broken profile: %q", notices)
	}
}

func TestXMPLosesOnlyWhatIsStale(t *testing.T) {
	clean := string(cleanXMP([]byte(dronePacket), false))
	for text, want := range map[string]bool{"12.3456": false, "65.4321": false, "+0.75": false, "A &amp; B &lt;&#34;é&#34;&gt;": true} {
		if strings.Contains(clean, text) != want {
			t.Errorf("%q should be there: %v, in %s", text, want, clean)
		}
	}
	if cut := cleanXMP([]byte(dronePacket[:len(dronePacket)-30]), false); cut != nil {
		t.Errorf("from a broken packet: %s", cut)
	}
}

func FuzzCleanXMP(f *testing.F) {
	f.Add([]byte(dronePacket))
	f.Fuzz(func(t *testing.T, packet []byte) {
		if clean := cleanXMP(packet, false); bytes.Contains(clean, []byte("<drone:Latitude>")) {
			t.Errorf("the position is still in %s", clean)
		}
	})
}
