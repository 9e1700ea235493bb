// The depths of a masked material. Its colour is drawn later, only where these were written.

uniform sampler2D colour_map;
uniform MapUse colour_use;
uniform vec4 colour;
uniform float alpha_cutoff;
uniform bool is_foliage;
uniform float softness;  // 1 where the alpha becomes the share of a pixel's samples, or else 0.

centroid in vec4 vertex_colour;
out vec4 pixel;

void main() {
  vec2 at = place(colour_use);
  float alpha = colour.a * vertex_colour.a * (colour_use.coordinates < 0 ? 1.0 : texture(colour_map, at).a);
  // A card of leaves that is seen edge on would be a streak, so it thins away.
  vec2 x = dFdx(at);
  vec2 y = dFdy(at);
  float facing = 2.0 * abs(x.x * y.y - x.y * y.x) / (dot(x, x) + dot(y, y) + 1e-20);
  if (is_foliage) alpha *= smoothstep(0.2, 0.75, facing);
  float cover = 0.5 + (alpha - alpha_cutoff + 1e-4) / (softness * fwidth(alpha) + 1e-4);
  if (cover < 0.1) discard;
  pixel = vec4(cover);
}
