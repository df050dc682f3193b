/** Source names its neighbours as `.js`, in imports and in module URLs; on disk they are `.ts`. */
module.exports = (request, options) => {
  try {
    return options.defaultResolver(request, options);
  } catch (error) {
    if (!request.endsWith(".js")) throw error;
    return options.defaultResolver(request.replace(/\.js$/, ".ts"), options);
  }
};
