/**
 * Copies text that is still being made. Safari opens the clipboard only during the click itself, so call this before
 * waiting for anything. False if the browser refuses; a failure of `text` is the caller's to report.
 */
export async function copyText(text: Promise<string>): Promise<boolean> {
  const contents = text.then((value) => new Blob([value], { type: 'text/plain' }));
  contents.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': contents })]);
    return true;
  } catch {
    return text.then((value) => navigator.clipboard.writeText(value).then(() => true)).catch(() => false);
  }
}
