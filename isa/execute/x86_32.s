# The stub for --execute. src/execute/stub.h says what it does.
        mov     %esp, MAILBOX + STACK
        mov     %edx, MAILBOX + SIGINFO
        mov     %ecx, MAILBOX + CONTEXT
        jmp     2f
        .org    ENTRY
1:      mov     MAILBOX + ARGUMENTS, %ebx
        mov     MAILBOX + ARGUMENTS + 4, %ecx
        mov     MAILBOX + ARGUMENTS + 8, %edx
        mov     MAILBOX + ARGUMENTS + 12, %esi
        mov     MAILBOX + ARGUMENTS + 16, %edi
        mov     MAILBOX + ARGUMENTS + 20, %ebp
        mov     MAILBOX + STACK, %esp
        mov     MAILBOX + CALL, %eax
        test    %eax, %eax
        jz      3f
        int     $0x80
        mov     %eax, MAILBOX + RESULT
2:      mov     $64, %eax               # getppid
        mov     %al, MAILBOX + WAITING
        int     $0x80
        jmp     1b
3:      ud2
