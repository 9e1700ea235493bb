in vec4 far_point;
out vec4 pixel;

void main() { pixel = vec4(film(textureLod(sky, far_point.xyz, 0.0).rgb), 1.0); }
