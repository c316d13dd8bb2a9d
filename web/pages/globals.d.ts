interface Window {
  /** The running ocean of the playground or of embed.html. */
  ocean?: import('../ocean/ocean.ts').Ocean;
}
