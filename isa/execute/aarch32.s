@ The stub for --execute. src/execute/stub.h says what it does.
        .syntax unified
        .arm
        mov     r9, #MAILBOX
        str     sp, [r9, #STACK]
        str     r1, [r9, #SIGINFO]
        str     r2, [r9, #CONTEXT]
        b       2f
        .org    ENTRY
        mov     r9, #MAILBOX
1:      add     r0, r9, #ARGUMENTS
        ldm     r0, {r0-r5}
        ldr     sp, [r9, #STACK]
        ldr     r7, [r9, #CALL]
        cmp     r7, #0
        beq     3f
        svc     #0
        str     r0, [r9, #RESULT]
2:      mov     r7, #64                 @ getppid
        strb    r7, [r9, #WAITING]
        svc     #0
        b       1b
3:      bkpt    #0
