/** Prints how a step went. A failure sets the exit code and lets later steps run. */
export async function reported<Value>(name: string, step: () => Promise<Value>): Promise<Value | undefined> {
  const start = performance.now();
  try {
    const value = await step();
    console.log(`✓ ${name} (${Math.round((performance.now() - start) / 1000)}s)`);
    return value;
  } catch (error) {
    process.exitCode = 1;
    console.log(`✗ ${name}\n${(error instanceof Error ? error.message : String(error)).replace(/^/gm, "    ")}`);
    return undefined;
  }
}
