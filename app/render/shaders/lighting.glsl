// The sun, the sky, their shadows, and the film. Everything is in world space.

uniform samplerCube sky;
uniform sampler2DShadow sun_shadow;
uniform sampler2DShadow sky_shadow;
uniform mat4 to_sun_shadow;
uniform mat4 to_sky_shadow;
uniform vec3 sun;
uniform vec3 eye;
uniform float reach;
uniform float sky_reach;

const vec3 sunlight = vec3(2.3, 2.16, 1.95);

// The share of a disc around a point that a shadow map lights. `spread` is in the map's own units.
float lit_share(sampler2DShadow map, vec3 at, float spread, float lean, int taps) {
  if (any(greaterThan(abs(at - 0.5), vec3(0.5)))) return 1.0;
  float sum = 0.0;
  for (int tap = 0; tap < taps; ++tap) {
    float radius = spread * sqrt((float(tap) + 0.5) / float(taps));
    float angle = 2.39996 * float(tap);
    sum += textureLod(map, at + radius * vec3(cos(angle), sin(angle), -lean), 0.0);
  }
  return sum / float(taps);
}

float sun_visibility(vec3 point, vec3 normal) {
  vec3 outside = point + normal * (FAST != 0 ? 0.007 : 0.003) * reach;
  return lit_share(sun_shadow, (to_sun_shadow * vec4(outside, 1.0)).xyz, 0.001, 0.6, FAST != 0 ? 1 : 4);
}

// A leaf's normal says nothing of its own plane, so it looks from a little nearer to the sun.
float leaf_sun_visibility(vec3 point) {
  vec3 outside = point + sun * (0.25 + 0.01 * reach);
  return lit_share(sun_shadow, (to_sun_shadow * vec4(outside, 1.0)).xyz, 0.002, 0.0, FAST != 0 ? 1 : 3);
}

float sky_visibility(vec3 point, vec3 normal) {
  if (FAST != 0) return 0.8;
  vec3 outside = point + normal * vec3(0.04, 0.012, 0.04) * sky_reach;
  return 0.1 + 0.9 * lit_share(sky_shadow, (to_sky_shadow * vec4(outside, 1.0)).xyz, 0.026, 0.35, 7);
}

vec3 ambient(vec3 normal) { return mix(vec3(0.11), vec3(0.62, 0.7, 0.86), 0.5 + 0.5 * normal.y); }

vec3 fresnel(vec3 head_on, float facing, float roughness) {
  return head_on + (max(vec3(pow(1.001 - roughness, 2.0)), head_on) - head_on) * pow(1.0 - facing, 5.0);
}

// What one glossy layer reflects of the sky and, by GGX, of the sun.
vec3 gloss(vec3 head_on, float roughness, vec3 normal, vec3 to_eye, float sunlit, float open) {
  float facing = clamp(dot(normal, to_eye), 0.02, 1.0);
  vec3 mirrored = textureLod(sky, reflect(-to_eye, normal), 11.0 * roughness - 4.0 * roughness * roughness).rgb;

  vec3 halfway = normalize(sun + to_eye);
  float alpha = max(roughness * roughness, 0.006);
  float peak = max(dot(normal, halfway), 0.0);
  float spread = alpha / (1.0 + peak * peak * (alpha * alpha - 1.0));
  float lit = max(dot(normal, sun), 0.0);
  float masking = 0.5 / mix(2.0 * lit * facing, lit + facing, alpha);
  return mirrored * fresnel(head_on, facing, roughness) * open +
         fresnel(head_on, clamp(dot(halfway, to_eye), 0.0, 1.0), 0.0) * sunlight * (spread * spread * masking * lit * sunlit);
}

// From scene light to the screen's values.
vec3 film(vec3 light) {
  vec3 x = max(light, 0.0) * 0.72;
  x = clamp(x * (2.51 * x + 0.06) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
  return FAST != 0 ? sqrt(x) * (1.12 - 0.12 * x) : pow(x, vec3(1.0 / 2.2));
}
