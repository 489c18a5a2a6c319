// This file paints bands and stripes, filtered over a pixel that is `blur` wide.

// Returns the fraction of a pixel that lies between two places.
float band(float place, float blur, float from, float to) {
    return clamp((min(place + 0.5 * blur, to) - max(place - 0.5 * blur, from)) / blur, 0.0, 1.0);
}

// Returns the fraction of a pixel that stripes cover. One starts at each multiple of `period`.
float stripes(float place, float blur, float period, float width) {
    vec2 ends = (place + vec2(-0.5, 0.5) * blur) / period;
    vec2 sums = floor(ends) * width + min(fract(ends) * period, width);
    return mix((sums.y - sums.x) / blur, width / period, smoothstep(0.35, 0.8, blur / period));
}
