# The stub for --execute. src/execute/stub.h says what it does.
        movabs  $MAILBOX, %rbx
        mov     %rsp, STACK(%rbx)
        mov     %rsi, SIGINFO(%rbx)
        mov     %rdx, CONTEXT(%rbx)
        jmp     2f
        .org    ENTRY
        movabs  $MAILBOX, %rbx
1:      mov     ARGUMENTS(%rbx), %rdi
        mov     ARGUMENTS + 8(%rbx), %rsi
        mov     ARGUMENTS + 16(%rbx), %rdx
        mov     ARGUMENTS + 24(%rbx), %r10
        mov     ARGUMENTS + 32(%rbx), %r8
        mov     ARGUMENTS + 40(%rbx), %r9
        mov     STACK(%rbx), %rsp
        mov     CALL(%rbx), %rax
        test    %rax, %rax
        jz      3f
        syscall
        mov     %rax, RESULT(%rbx)
2:      mov     $110, %eax              # getppid
        mov     %al, WAITING(%rbx)
        syscall
        jmp     1b
3:      ud2
