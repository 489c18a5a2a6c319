// This file declares what every vertex shader for a tile of buildings needs: see BuildingVertex.

layout(location = 0) in vec3 a_position;
uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
