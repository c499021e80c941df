// Normals, hollows and shadows all come from the height field itself, so they are as fine as it is whatever the grid.
uniform sampler2D field; // level, footprint
uniform vec2 pixels;
uniform vec2 extent;
uniform vec2 thickness; // base, depth
uniform vec3 light;
uniform float cut;
uniform int shadowSteps;
varying vec3 place;
varying vec3 facing;

vec2 fieldAt(vec2 point) {
  vec2 share = vec2(0.5, 0.5) + vec2(1.0, -1.0) * point / extent;
  return textureLod(field, (share * (pixels - 1.0) + 0.5) / pixels, 0.0).rg;
}

float heightAt(vec2 point) {
  return thickness.x + thickness.y * fieldAt(point).r;
}

float hash(vec3 cell) {
  cell = fract(cell * 0.1031);
  cell += dot(cell, cell.zyx + 31.32);
  return fract((cell.x + cell.y) * cell.z);
}

float noise(vec3 point) {
  vec3 cell = floor(point), t = smoothstep(0.0, 1.0, fract(point));
  vec2 o = vec2(0.0, 1.0);
  vec4 near = vec4(hash(cell), hash(cell + o.yxx), hash(cell + o.xyx), hash(cell + o.yyx));
  vec4 far = vec4(hash(cell + o.xxy), hash(cell + o.yxy), hash(cell + o.xyy), hash(cell + o.yyy));
  vec4 face = mix(near, far, t.z);
  vec2 edge = mix(face.xy, face.zw, t.y);
  return mix(edge.x, edge.y, t.x);
}

/** How much of the light reaches a point of the top, over whatever lies toward it. */
float unshadowed(vec3 point) {
  float slope = light.z / max(length(light.xy), 1e-3);
  float reach = min((thickness.x + thickness.y - point.z) / slope, extent.x) + 0.01 * extent.x;
  float steepest = 0.0;
  for (int step = 0; step < shadowSteps; step++) {
    float share = (float(step) + 0.5) / float(shadowSteps);
    float away = 1.5 * extent.x / pixels.x + reach * share * sqrt(share);
    vec2 ahead = point.xy + away * normalize(light.xy + 1e-6);
    vec2 there = fieldAt(ahead);
    if (there.g > 0.0 && all(lessThan(abs(ahead), 0.5 * extent)))
      steepest = max(steepest, (thickness.x + thickness.y * there.r - point.z) / away);
  }
  return smoothstep(1.25 * slope, 0.75 * slope, steepest);
}

struct Finish {
  vec3 colour;
  float gloss;
  float metal;
  /** How far light soaks round into the shade. */
  float glow;
};

/** `hollow` is from -1 on ridges to 1 in furrows. */
Finish finishAt(vec3 point, float hollow) {
  vec3 p = 100.0 * point / extent.x;
#if defined(BRONZE)
  float patina = smoothstep(0.05, 0.9, hollow + 0.25 * noise(0.25 * p));
  return Finish(mix(vec3(0.62, 0.36, 0.15), vec3(0.05, 0.09, 0.07), patina), 0.55 - 0.3 * patina, 1.0 - 0.8 * patina, 0.0);
#elif defined(WOOD)
  float ring = fract(0.42 * length(vec2(p.x + 16.0, 2.0 * p.z + 30.0)) + 2.2 * noise(p * vec3(0.07, 0.018, 0.07)));
  float late = smoothstep(0.35, 0.9, ring) * smoothstep(1.0, 0.9, ring);
  return Finish(mix(vec3(0.46, 0.24, 0.1), vec3(0.27, 0.12, 0.045), 0.7 * late + 0.3 * noise(p * vec3(3.0, 0.15, 3.0))), 0.3, 0.0, 0.05);
#elif defined(MARBLE)
  float wander = noise(0.05 * p) + 0.45 * noise(0.13 * p) + 0.18 * noise(0.4 * p);
  float vein = pow(1.0 - abs(sin(0.055 * (p.x + 0.6 * p.y) + 4.5 * wander)), 7.0);
  return Finish(mix(vec3(0.8, 0.79, 0.77), vec3(0.4, 0.42, 0.46), 0.6 * vein + 0.1 * wander), 0.75, 0.0, 0.3);
#else
  return Finish(vec3(0.8, 0.77, 0.71), 0.05, 0.0, 0.04);
#endif
}

void main() {
#ifdef WALLS
  vec3 point = place, normal = normalize(facing + 1e-9);
  float hollow = 0.0, sun = 1.0;
  if (place.y < cut + 1e-4 * extent.x && normal.y < -0.99) {
    gl_FragColor = vec4(0.95, 0.65, 0.25, 1.0);
    return;
  }
#else
  vec2 here = fieldAt(place.xy);
  if (here.g < 0.0 || place.y < cut) discard;
  vec3 point = vec3(place.xy, thickness.x + thickness.y * here.r);
  vec2 near = vec2(max(0.7 * extent.x / pixels.x, 0.6 * length(fwidth(place.xy))), 0.0), wide = vec2(0.008, -0.008) * extent.x;
  vec3 normal = normalize(vec3(
    heightAt(point.xy - near.xy) - heightAt(point.xy + near.xy),
    heightAt(point.xy - near.yx) - heightAt(point.xy + near.yx),
    2.0 * near.x));
  float around = heightAt(point.xy + wide.xx) + heightAt(point.xy + wide.xy) + heightAt(point.xy + wide.yx) + heightAt(point.xy + wide.yy);
  float hollow = clamp(4.0 * (around / 4.0 - point.z) / wide.x, -1.0, 1.0), sun = unshadowed(point);
#endif
  Finish finish = finishAt(point, hollow);
  vec3 eye = normalize(cameraPosition - point), mirrored = reflect(-eye, normal);
  float lit = max(0.0, (dot(normal, light) + finish.glow) / (1.0 + finish.glow)) * mix(sun, 1.0, finish.glow);
  // A low light is turned up, as an eye would adjust to it.
  float power = 0.55 / (0.2 + 0.8 * light.z), sky = (0.07 + 0.06 * normal.z) * (1.0 - 0.55 * max(hollow, 0.0));
  float sharpness = 4.0 + 90.0 * finish.gloss * finish.gloss;
  float glint = pow(max(0.0, dot(normal, normalize(light + eye))), sharpness) * sun * min(1.0, 4.0 * lit);
  float room = 0.1 + 0.3 * smoothstep(-0.3, 1.0, dot(mirrored, normalize(light + vec3(0.0, 0.0, 0.5))));
  vec3 matte = finish.colour * (power * lit + sky) + 0.25 * finish.gloss * glint;
  vec3 metal = finish.colour * (0.3 * power * lit + room * mix(0.45, 1.0, sun) + 1.5 * glint);
  vec3 colour = mix(matte, metal, finish.metal);
  gl_FragColor = vec4(pow(colour / pow(1.0 + pow(colour, vec3(4.0)), vec3(0.25)), vec3(1.0 / 2.2)), 1.0);
}
