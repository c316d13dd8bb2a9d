// The ways to edit in the picture. Their code is fetched on first use.
import type { Workspace } from '../workspace.ts';

export async function drawRiver(_workspace: Workspace): Promise<void> {}

export async function drawLake(_workspace: Workspace): Promise<void> {}

export async function drawHole(_workspace: Workspace, _waterPointer: string): Promise<void> {}

export async function editProfile(_workspace: Workspace, _waterPointer: string): Promise<void> {}
