// Raw connections to a measured server, for requests whose responses are left unread.
import { once } from "node:events";
import { connect } from "node:net";

export const formatRequestHead = (path, length) =>
  `POST /v1/${path} HTTP/1.1\r\nHost: bench\r\nContent-Length: ${length}\r\n\r\n`;

/** Resolves to a socket that has sent `text`, and does not read. */
export async function openSocket(server, text) {
  const socket = connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
  await once(socket.pause(), "connect");
  await new Promise((resolve) => socket.write(text, resolve));
  return socket;
}
