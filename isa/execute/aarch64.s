// The stub for --execute. src/execute/stub.h says what it does.
        movz    x9, MAILBOX >> 16, lsl 16
        mov     x10, sp
        str     x10, [x9, STACK]
        stp     x1, x2, [x9, SIGINFO]
        b       2f
        .org    ENTRY
        movz    x9, MAILBOX >> 16, lsl 16
1:      ldp     x0, x1, [x9, ARGUMENTS]
        ldp     x2, x3, [x9, ARGUMENTS + 16]
        ldp     x4, x5, [x9, ARGUMENTS + 32]
        ldr     x10, [x9, STACK]
        mov     sp, x10
        ldr     x8, [x9, CALL]
        cbz     x8, 3f
        svc     0
        str     x0, [x9, RESULT]
2:      mov     x8, 173                 // getppid
        strb    w8, [x9, WAITING]
        svc     0
        b       1b
3:      brk     0
