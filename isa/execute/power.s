# The stub for --execute. src/execute/stub.h says what it does.
        .if     WORD == 8
        .abiversion 2
        .macro  get register, offset
        ld      \register, \offset(31)
        .endm
        .macro  put register, offset
        std     \register, \offset(31)
        .endm
        .else
        .macro  get register, offset
        lwz     \register, \offset(31)
        .endm
        .macro  put register, offset
        stw     \register, \offset(31)
        .endm
        .endif

        lis     31, MAILBOX >> 16
        put     1, STACK
        put     4, SIGINFO
        put     5, CONTEXT
        b       2f
        .org    ENTRY
        lis     31, MAILBOX >> 16
1:      get     3, ARGUMENTS
        get     4, ARGUMENTS+WORD
        get     5, ARGUMENTS+2*WORD
        get     6, ARGUMENTS+3*WORD
        get     7, ARGUMENTS+4*WORD
        get     8, ARGUMENTS+5*WORD
        get     1, STACK
        get     0, CALL
        cmpwi   0, 0
        beq     3f
        sc
        put     3, RESULT
2:      li      0, 64                   # getppid
        stb     0, WAITING(31)
        sc
        b       1b
3:      trap
