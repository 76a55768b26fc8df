/* What Teasel and the program that starts a sandbox agree on. */
#pragma once

enum {
    SANDBOX_SOCKET_FD = 3,
    SANDBOX_MEMORY_FD = 4,
    /* The sixth argument of the stub's own calls. No tested instruction has it in a register. */
    SANDBOX_MARK = 0x7ea5e1a5,
};
