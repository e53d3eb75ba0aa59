// bundle.js gives this name to the script that Emscripten writes.
declare module "engine-glue" {
  const glue: import("./module").Glue;
  export default glue;
}
