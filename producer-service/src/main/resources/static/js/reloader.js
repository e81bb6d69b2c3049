// Keeps an open page from loading the database.

const REST_PER_WORK = 10;

/**
 * Returns a function that runs `load` if its argument differs from that of the last load that worked. One load runs at
 * a time, none in a hidden tab, and each is followed by a rest ten times as long as it took.
 */
export function reloader(load, failed) {
  let loaded;
  let notBefore = 0;
  return async (signs) => {
    const version = JSON.stringify(signs);
    const start = performance.now();
    if (version === loaded || start < notBefore || document.hidden) return;
    notBefore = Infinity;
    try {
      await load();
      loaded = version;
    } catch (error) {
      failed(error);
    }
    notBefore = performance.now() + REST_PER_WORK * (performance.now() - start);
  };
}
