; Which form an operand takes, and how expressions bind.
low = $10
high = $1000
early:  lda early               ; a label before any origin is not in the zero page
        .org $00F8
inside: lda inside
        lda inside + $100
        lda ahead
ahead:  lda low
        lda $0010
        lda a:low
        lda a:low,x
        lda z:low
        lda low,y               ; there is no such form for the zero page
        ldx low,y
        ldx high,y
        lda high - $FF0
        lda later
        lda later,x
        stx later,y             ; there is no other form
        lda (later),y
        lda ( later , x )
        lda <later
        lda >high+1
        lda #later
        lda 2*(low+1),x
        lda #<(high-1)
        lda #>high+1
        lda #1+2*3
        lda #1|2+3
        lda #6&3+1
        lda #1<<2+1
        lda #~1&$FF
        lda #'A'
        jmp low
        jmp (low)
        jmp *
        bne *+2
        beq *-126
        bcc *+129
        bcs $0140
length = last - text
text:   .byte length, "a\b", last - * - 1
last:   .word length * 256, last
later = $20
