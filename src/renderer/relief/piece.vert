// The top is a flat grid that is raised here. The walls come with their own places and normals.
uniform sampler2D field;
uniform vec2 pixels;
uniform vec2 extent;
uniform vec2 thickness; // base, depth
varying vec3 place;
varying vec3 facing;

void main() {
#ifdef WALLS
  place = position;
#else
  vec2 at = (vec2(0.5 + position.x, 0.5 - position.y) * (pixels - 1.0) + 0.5) / pixels;
  place = vec3(position.xy * extent, thickness.x + thickness.y * texture2D(field, at).r);
#endif
  facing = normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
}
