package raster

// Unit holds v to [0, 1], and reads NaN as 0. It is quicker than min and max, which must pass NaN on.
func Unit[T float32 | float64](v T) T {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}
