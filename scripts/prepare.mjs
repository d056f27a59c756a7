// Builds the package after `npm ci`, before `npm pack`, and when it is installed from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install from git, npm leaves the build tools out of its clone.
if (!existsSync('node_modules/vite')) {
  execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' });
}
execSync('npm run build', { stdio: 'inherit' });
