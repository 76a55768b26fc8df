# The stub for --execute. src/execute/stub.h says what it does.
        .option norelax
        li      s1, MAILBOX
        sd      sp, STACK(s1)
        sd      a1, SIGINFO(s1)
        sd      a2, CONTEXT(s1)
        j       2f
        .org    ENTRY
        li      s1, MAILBOX
1:      ld      a0, ARGUMENTS(s1)
        ld      a1, ARGUMENTS + 8(s1)
        ld      a2, ARGUMENTS + 16(s1)
        ld      a3, ARGUMENTS + 24(s1)
        ld      a4, ARGUMENTS + 32(s1)
        ld      a5, ARGUMENTS + 40(s1)
        ld      sp, STACK(s1)
        ld      a7, CALL(s1)
        beqz    a7, 3f
        ecall
        sd      a0, RESULT(s1)
2:      li      a7, 173                 # getppid
        sb      a7, WAITING(s1)
        ecall
        j       1b
3:      ebreak
