#include "textflag.h"

// Each routine follows its namesake in plain.go, eight floats at a time.

// ACROSS leaves, in every lane of y, the result of op over all its lanes.
#define ACROSS(op, y, spare) \
	VPERM2F128 $1, y, y, spare \
	op         spare, y, y     \
	VPERMILPS  $0x4e, y, spare \
	op         spare, y, y     \
	VPERMILPS  $0xb1, y, spare \
	op         spare, y, y

#define CONSTANT(name, value) \
	DATA name<>(SB)/4, $value \
	GLOBL name<>(SB), RODATA|NOPTR, $4

CONSTANT(lowest, -60.0)
CONSTANT(highest, 60.0)
CONSTANT(log2e, 1.44269504)
CONSTANT(ln2, 0.69314718)
CONSTANT(term5, 0.00833333333)
CONSTANT(term4, 0.0416666667)
CONSTANT(term3, 0.166666667)
CONSTANT(term2, 0.5)
CONSTANT(one, 1.0)
CONSTANT(gelu1, -1.5957691)
CONSTANT(gelu3, -0.0713548)
CONSTANT(tiny, 1e-20)

// EXP_CONSTANTS fills Y7 to Y15 for EXP.
#define EXP_CONSTANTS \
	VBROADCASTSS lowest<>(SB), Y7  \
	VBROADCASTSS highest<>(SB), Y8 \
	VBROADCASTSS log2e<>(SB), Y9   \
	VBROADCASTSS ln2<>(SB), Y10    \
	VBROADCASTSS term5<>(SB), Y11  \
	VBROADCASTSS term4<>(SB), Y12  \
	VBROADCASTSS term3<>(SB), Y13  \
	VBROADCASTSS term2<>(SB), Y14  \
	VBROADCASTSS one<>(SB), Y15

// EXP sets Y0 to exp(Y0), and overwrites Y1 and Y2.
#define EXP \
	VMAXPS       Y7, Y0, Y0  \
	VMINPS       Y8, Y0, Y0  \
	VMULPS       Y9, Y0, Y1  \
	VCVTPS2DQ    Y1, Y1      \
	VCVTDQ2PS    Y1, Y2      \
	VFNMADD231PS Y10, Y2, Y0 \
	VMOVAPS      Y11, Y2     \
	VFMADD213PS  Y12, Y0, Y2 \
	VFMADD213PS  Y13, Y0, Y2 \
	VFMADD213PS  Y14, Y0, Y2 \
	VFMADD213PS  Y15, Y0, Y2 \
	VFMADD213PS  Y15, Y0, Y2 \
	VPSLLD       $23, Y1, Y1 \
	VPADDD       Y1, Y2, Y0

// NEXT repeats a loop over AX until it reaches CX.
#define NEXT(floats, loop) \
	ADDQ $floats, AX \
	CMPQ AX, CX      \
	JLT  loop

TEXT ·combineAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), R8
	MOVQ weights_base+24(FP), SI
	MOVQ weights_len+32(FP), CX
	MOVQ rows_base+48(FP), R9
	MOVQ stride+72(FP), DX

block:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	MOVQ   R9, BX
	XORQ   AX, AX

row:
	VBROADCASTSS (SI)(AX*4), Y4
	VFMADD231PS  (BX), Y4, Y0
	VFMADD231PS  32(BX), Y4, Y1
	VFMADD231PS  64(BX), Y4, Y2
	VFMADD231PS  96(BX), Y4, Y3
	LEAQ         (BX)(DX*4), BX
	NEXT(1, row)

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, R9
	SUBQ    $32, R8
	JNZ     block
	VZEROUPPER
	RET

TEXT ·softmaxAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	EXP_CONSTANTS
	VMOVUPS (SI), Y3
	XORQ    AX, AX

highest:
	VMAXPS (SI)(AX*4), Y3, Y3
	NEXT(8, highest)
	ACROSS(VMAXPS, Y3, Y0)
	VXORPS Y4, Y4, Y4
	XORQ   AX, AX

sum:
	VMOVUPS (SI)(AX*4), Y0
	VSUBPS  Y3, Y0, Y0
	EXP
	VMOVUPS Y0, (SI)(AX*4)
	VADDPS  Y0, Y4, Y4
	NEXT(8, sum)
	ACROSS(VADDPS, Y4, Y0)
	VDIVPS Y4, Y15, Y4
	XORQ   AX, AX

divide:
	VMULPS  (SI)(AX*4), Y4, Y0
	VMOVUPS Y0, (SI)(AX*4)
	NEXT(8, divide)
	VZEROUPPER
	RET

TEXT ·gateAVX2(SB), NOSPLIT, $0-48
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	MOVQ by_base+24(FP), BX
	EXP_CONSTANTS
	VBROADCASTSS gelu1<>(SB), Y5
	VBROADCASTSS gelu3<>(SB), Y6
	XORQ         AX, AX

each:
	VMOVUPS     (SI)(AX*4), Y3
	VMULPS      Y3, Y3, Y0
	VFMADD213PS Y5, Y6, Y0
	VMULPS      Y3, Y0, Y0
	EXP
	VADDPS  Y15, Y0, Y0
	VMULPS  (BX)(AX*4), Y3, Y3
	VDIVPS  Y0, Y3, Y3
	VMOVUPS Y3, (SI)(AX*4)
	NEXT(8, each)
	VZEROUPPER
	RET

TEXT ·normalizeAVX2(SB), NOSPLIT, $0-100
	MOVQ         out_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VXORPS       Y1, Y1, Y1
	VCVTSI2SSQ   CX, X1, X5
	VBROADCASTSS X5, Y5
	XORQ         AX, AX

mean:
	VADDPS (SI)(AX*4), Y1, Y1
	NEXT(8, mean)
	ACROSS(VADDPS, Y1, Y0)
	VDIVPS Y5, Y1, Y1
	VXORPS Y2, Y2, Y2
	XORQ   AX, AX

variance:
	VSUBPS      (SI)(AX*4), Y1, Y0
	VFMADD231PS Y0, Y0, Y2
	NEXT(8, variance)
	ACROSS(VADDPS, Y2, Y0)
	VDIVPS Y5, Y2, Y2
	VMOVSS epsilon+96(FP), X0
	VADDSS X0, X2, X2
	VSQRTSS X2, X2, X2
	VMOVSS one<>(SB), X0
	VDIVSS X2, X0, X2
	VBROADCASTSS X2, Y2
	XORQ   AX, AX

scale:
	VMOVUPS (SI)(AX*4), Y0
	VSUBPS  Y1, Y0, Y0
	VMULPS  Y2, Y0, Y0
	VMULPS  (R8)(AX*4), Y0, Y0
	VADDPS  (R9)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(8, scale)
	VZEROUPPER
	RET

TEXT ·quantizeAVX2(SB), NOSPLIT, $0-60
	MOVQ         out_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS tiny<>(SB), Y2
	VPCMPEQD     Y3, Y3, Y3
	VPSRLD       $1, Y3, Y3     // all bits but the sign
	XORQ         AX, AX

peak:
	VANDPS (SI)(AX*4), Y3, Y0
	VANDPS 32(SI)(AX*4), Y3, Y1
	VMAXPS Y0, Y1, Y0
	VMAXPS Y0, Y2, Y2
	NEXT(16, peak)
	ACROSS(VMAXPS, Y2, Y0)
	VMOVSS       limit+48(FP), X3
	VDIVSS       X3, X2, X0
	VMOVSS       X0, ret+56(FP)
	VDIVSS       X2, X3, X3
	VBROADCASTSS X3, Y3
	XORQ         AX, AX

round:
	VMULPS    (SI)(AX*4), Y3, Y0
	VMULPS    32(SI)(AX*4), Y3, Y1
	VCVTPS2DQ Y0, Y0
	VCVTPS2DQ Y1, Y1
	VPACKSSDW Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0        // packing interleaves the halves
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, round)
	VZEROUPPER
	RET
