// `ParticleShape`. The first four are flat and tumble, and the rest face the eye.
const int sliver = 0, glint = 1, leaf = 2, flake = 3, clod = 4, droplet = 5, streak = 6, flash = 7, puff = 8;
