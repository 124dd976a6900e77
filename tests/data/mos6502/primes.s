; Prints the primes below 256, by a sieve.
CHROUT  = $FFD2
pointer = $FB
COUNT   = 1 << 8

        .org $C000
start:  LDA #<sieve
        STA pointer
        lda #>sieve
        sta pointer+1
        ldy #0
        tya
clear:  sta (pointer),Y
        iny
        bne clear
        ldx #2
next:   lda sieve,x
        bne skip
        stx step                ; defined further down, so absolute
        txa
        jsr print
        txa
strike: clc
        adc step
        bcs skip
        tay
        lda #%00000001
        sta sieve,y
        tya
        jmp strike
skip:   inx
        bne next
        jmp (vector)

print:  pha
        lsr
        lsr a
        LSR A
        lsr
        jsr digit
        pla
        and #$0F
digit:  tay
        lda digits,y
        jmp CHROUT
done:   rts

step    = $02
vector: .word done, *, done - start
digits: .byte "0123456789ABCDEF", ';', 0
sieve:  .res COUNT, $FF
