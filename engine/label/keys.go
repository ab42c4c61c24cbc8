package label

import (
	"fmt"
	"slices"

	"monge/engine/project"
)

// KeysOf lists the keys of some labels, in order.
func KeysOf(labels []project.Label) []project.Color {
	keys := make([]project.Color, len(labels))
	for i, l := range labels {
		keys[i] = l.Key
	}
	return keys
}

// firstKeys are easy to tell apart on a photo.
var firstKeys = []project.Color{
	{0x2f, 0x8c, 0xff}, {0xff, 0x8a, 0x1f}, {0x35, 0xd0, 0x5a}, {0xf0, 0x40, 0xc0},
	{0xff, 0xe6, 0x30}, {0x20, 0xe0, 0xe0}, {0xf0, 0x30, 0x38}, {0x90, 0x50, 0xff},
}

// Next is a new label to add to some others. Its key is far enough from theirs to stay apart in a mask file.
func Next(labels []project.Label) (project.Label, error) {
	if len(labels) >= project.MaxLabels {
		return project.Label{}, fmt.Errorf("a project may have at most %d labels", project.MaxLabels)
	}
	taken := KeysOf(labels)
	for _, l := range labels {
		taken = append(taken, l.Color)
	}
	for _, key := range firstKeys {
		if nearest(taken, key, pairRadius) < 0 {
			return named(key, labels), nil
		}
	}
	taken = append(taken, black, white)
	var best project.Color
	most := -1
	for n := range 6 * 6 * 6 {
		key := project.Color{uint8(n % 6 * 51), uint8(n / 6 % 6 * 51), uint8(n / 36 * 51)}
		if room := squaredDistance(key, taken[nearest(taken, key, 3*255)]); room > most {
			best, most = key, room
		}
	}
	return named(best, labels), nil
}

// Adopt returns the labels with one added for each of a mask's colors that pairs with none of them.
func Adopt(labels []project.Label, mask *Mask) ([]project.Label, error) {
	labels = slices.Clone(labels)
	known := KeysOf(labels)
	for _, key := range pair(known, mask.keys) {
		if !slices.Contains(known, key) {
			labels = append(labels, named(key, labels))
		}
	}
	if len(labels) > project.MaxLabels {
		return nil, fmt.Errorf("its colors would make %d labels, and a project may have at most %d", len(labels), project.MaxLabels)
	}
	return labels, nil
}

// named gives a key the first name of the form "Label 3" that is free.
func named(key project.Color, labels []project.Label) project.Label {
	for n := len(labels) + 1; ; n++ {
		name := fmt.Sprint("Label ", n)
		if !slices.ContainsFunc(labels, func(l project.Label) bool { return l.Name == name }) {
			return project.NewLabel(key, name)
		}
	}
}

// pair gives, for each of a mask's colors, the known key that it stands for, or else the color itself.
// Colors pair one to one, the closest first, so two masks need not agree exactly.
func pair(known, colors []project.Color) []project.Color {
	type match struct{ key, color, distance int }
	var pairs []match
	for k, key := range known {
		for c, color := range colors {
			if within(key, color, pairRadius) {
				pairs = append(pairs, match{k, c, squaredDistance(key, color)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b match) int { return a.distance - b.distance })
	paired := slices.Clone(colors)
	keyTaken, colorTaken := make([]bool, len(known)), make([]bool, len(colors))
	for _, p := range pairs {
		if !keyTaken[p.key] && !colorTaken[p.color] {
			paired[p.color], keyTaken[p.key], colorTaken[p.color] = known[p.key], true, true
		}
	}
	return paired
}
