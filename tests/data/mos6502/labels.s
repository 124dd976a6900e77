; Names that belong to a routine, labels with no name, and what da65 writes.
        .setcpu "6502"
PUTCHAR := $FFD2
pointer = $FB
        .org $0801

print:  ldy #0
@loop:  lda (pointer),y
        beq @done
        jsr PUTCHAR
        iny
        bne @loop
@done:  rts

wait:
@times = 3
        ldx #@times
@loop:  ldy #$FF
:       dey
        bne :-
        dex
        beq :++
:       bcc :--
        jmp @loop
:       lda :+ + 1
        bne @done
:
@done:  rts

greeting:
        .asciiz "HELLO"
        .byt 1, 2
        .word :-, :--
        .dword $12345678
