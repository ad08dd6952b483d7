// Writes the JSON schema of carial.json from the settings' own definition. The build runs it.
import fs from 'node:fs';
import * as z from 'zod';
import { settingsSchema } from '../src/core/settings/settings';

const schema = z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' });
// VS Code's own keywords: without them it would flag what CARIAL accepts.
const leniency = { allowComments: true, allowTrailingCommas: true };

fs.writeFileSync(process.argv[2], JSON.stringify({ ...schema, title: "A CARIAL corpus's settings", ...leniency }));
