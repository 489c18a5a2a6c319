// This file holds what windows.glsl, which paints single windows, and window_layout.glsl, which averages them
// over a wall, must agree on.

// The top byte of v_glass gives the kind of window: 0 for the matt windows of a styled building, 0.5 for
// windows in a solid wall, and 1 for a curtain wall. These two thresholds tell the kinds apart.
const float LEAST_GLAZED_KIND = 0.25;
const float LEAST_CURTAIN_KIND = 0.75;

const float GLASS_ROUGHNESS = 0.2;

// The albedo of a window's frame, as a fraction of the wall's.
const float FRAME_SHADE = 0.7;
