#include "textflag.h"

// Instructions that Go's assembler lacks. They take register numbers, the destination last.
// A 2 in the name means the upper half of the sources.
#define SXTL(n, d)            WORD $(0x0f08a400 | n<<5 | d)                    // 8 to 16 bits
#define SXTL2(n, d)           WORD $(0x4f08a400 | n<<5 | d)
#define SMLAL(m, n, d)        WORD $(0x0e608000 | m<<16 | n<<5 | d)            // d += n*m, 16 to 32 bits
#define SMLAL2(m, n, d)       WORD $(0x4e608000 | m<<16 | n<<5 | d)
#define SMLAL_BY(m, i, n, d)  WORD $(0x0f402000 | i<<20 | m<<16 | n<<5 | d)    // d += n*m[i]
#define SMLAL2_BY(m, i, n, d) WORD $(0x4f402000 | i<<20 | m<<16 | n<<5 | d)
#define SCVTF(n, d)           WORD $(0x4e21d800 | n<<5 | d)                    // integers to floats
#define FMUL4(m, n, d)        WORD $(0x6e20dc00 | m<<16 | n<<5 | d)
#define FADD4(m, n, d)        WORD $(0x4e20d400 | m<<16 | n<<5 | d)

#define CLEAR(a, b, c, d) \
	VEOR a.B16, a.B16, a.B16 \
	VEOR b.B16, b.B16, b.B16 \
	VEOR c.B16, c.B16, c.B16 \
	VEOR d.B16, d.B16, d.B16

// ROW adds a pair of inputs times their weights: V0 and V1 for the first, V2 and V3 for the second.
#define ROW(x, a, b, c, d) \
	FMOVS.P 4(x), F4      \
	SMLAL_BY(4, 0, 0, a)  \
	SMLAL2_BY(4, 0, 0, b) \
	SMLAL_BY(4, 0, 1, c)  \
	SMLAL2_BY(4, 0, 1, d) \
	SMLAL_BY(4, 1, 2, a)  \
	SMLAL2_BY(4, 1, 2, b) \
	SMLAL_BY(4, 1, 3, c)  \
	SMLAL2_BY(4, 1, 3, d)

// FINISH adds sums*scales*step + bias to out, with the step in V12.
#define FINISH(sums, scales, bias, out) \
	SCVTF(sums, sums)         \
	FMUL4(scales, sums, sums) \
	FMUL4(12, sums, sums)     \
	FADD4(bias, sums, sums)   \
	FADD4(sums, out, out)

#define FINISH_ROW(a, b, c, d) \
	VLD1R.P 4(R7), [V12.S4]                   \
	VLD1 (R0), [V8.S4, V9.S4, V10.S4, V11.S4] \
	FINISH(a, 0, 4, 8)                        \
	FINISH(b, 1, 5, 9)                        \
	FINISH(c, 2, 6, 10)                       \
	FINISH(d, 3, 7, 11)                       \
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R0) \
	ADD  R1<<2, R0

// Four rows, at R2 to R5, by one panel, summed in V16 to V31.
TEXT ·tileNEON(SB), NOSPLIT, $0-152
	MOVD out_base+0(FP), R0
	MOVD stride+24(FP), R1
	MOVD x_base+32(FP), R2
	MOVD x_len+40(FP), R6
	MOVD steps_base+56(FP), R7
	MOVD w_base+80(FP), R8
	MOVD scales_base+104(FP), R9
	MOVD bias_base+128(FP), R10
	LSR  $1, R6                  // a row of x in bytes
	ADD  R6, R2, R3
	ADD  R6, R3, R4
	ADD  R6, R4, R5
	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)
	CLEAR(V24, V25, V26, V27)
	CLEAR(V28, V29, V30, V31)

pair:
	VLD2.P 32(R8), [V5.B16, V6.B16]
	SXTL(5, 0)
	SXTL2(5, 1)
	SXTL(6, 2)
	SXTL2(6, 3)
	ROW(R2, 16, 17, 18, 19)
	ROW(R3, 20, 21, 22, 23)
	ROW(R4, 24, 25, 26, 27)
	ROW(R5, 28, 29, 30, 31)
	SUBS $4, R6
	BNE  pair

	VLD1 (R9), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R10), [V4.S4, V5.S4, V6.S4, V7.S4]
	FINISH_ROW(16, 17, 18, 19)
	FINISH_ROW(20, 21, 22, 23)
	FINISH_ROW(24, 25, 26, 27)
	FINISH_ROW(28, 29, 30, 31)
	RET

TEXT ·dotNEON(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R1
	MOVD b_base+24(FP), R2
	CLEAR(V16, V17, V18, V19)

block:
	VLD1.P 32(R0), [V0.H8, V1.H8]
	VLD1.P 16(R2), [V4.B16]
	SXTL(4, 2)
	SXTL2(4, 3)
	SMLAL(0, 2, 16)
	SMLAL2(0, 2, 17)
	SMLAL(1, 3, 18)
	SMLAL2(1, 3, 19)
	SUBS $16, R1
	BNE  block

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+48(FP)
	RET

TEXT ·combineNEON(SB), NOSPLIT, $0-80
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD rows_base+48(FP), R4
	MOVD stride+72(FP), R5

block:
	MOVD weights_base+24(FP), R2
	MOVD weights_len+32(FP), R3
	MOVD R4, R6
	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)

row:
	VLD1R.P 4(R2), [V8.S4]
	ADD     $64, R6, R7
	VLD1    (R6), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1    (R7), [V4.S4, V5.S4, V6.S4, V7.S4]
	VFMLA   V0.S4, V8.S4, V16.S4
	VFMLA   V1.S4, V8.S4, V17.S4
	VFMLA   V2.S4, V8.S4, V18.S4
	VFMLA   V3.S4, V8.S4, V19.S4
	VFMLA   V4.S4, V8.S4, V20.S4
	VFMLA   V5.S4, V8.S4, V21.S4
	VFMLA   V6.S4, V8.S4, V22.S4
	VFMLA   V7.S4, V8.S4, V23.S4
	ADD     R5<<2, R6
	SUBS    $1, R3
	BNE     row

	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R0)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(R0)
	ADD    $128, R4
	SUBS   $32, R1
	BNE    block
	RET
