import { expect, passFrames, test } from '../support/test.js';

test.use({ draws: true });

test('a paused view settles into the still that a render gives, and then asks for no more frames', async ({
  page,
  openOcean,
}) => {
  await openOcean({}, { body: '<canvas width="96" height="54"></canvas>', quality: 'medium' });
  const still = await page.evaluate(async () => {
    ocean.addEventListener('frame', () => {
      window.shown = document.querySelector('canvas').toDataURL();
    });
    await ocean.render({ still: true });
    return shown;
  });
  const moving = await page.evaluate(() => ocean.render().then(() => shown));
  expect(moving === still).toBe(false);
  await expect.poll(() => page.evaluate((wanted) => shown === wanted, still)).toBe(true);

  await passFrames(page);
  const asked = await page.evaluate(async () => {
    const request = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => {
      count++;
      return request(callback);
    };
    for (let frame = 0; frame < 5; frame++) await new Promise(request);
    return count;
  });
  expect(asked).toBe(0);

  const refusal = await page.evaluate(() => ocean.render({ stil: true }).catch((error) => error.message));
  expect(refusal).toContain('Did you mean "still"?');
});
