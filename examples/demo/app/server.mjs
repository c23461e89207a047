import { createApp } from "./src/app.mjs";
import { serve } from "./src/serve.mjs";

const server = await serve(createApp(), Number(process.env.PORT ?? 3000));
console.log(`Listening on http://127.0.0.1:${server.address().port}`);
