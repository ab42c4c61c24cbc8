package grade

const sceneGrain = 2

var sceneLimits = limits{gain: 6, contrast: 0.05, leak: 2}
