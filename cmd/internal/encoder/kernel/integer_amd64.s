#include "textflag.h"

// Both tiles keep their arguments in the same registers:
//   DI out, R8 its stride in bytes    SI x, CX a row of it in bytes, DX three rows
//   BX w    R9 steps    R10 scales    R11 bias    AX the pairs of inputs that are left
#define ARGUMENTS \
	MOVQ out_base+0(FP), DI      \
	MOVQ stride+24(FP), R8       \
	SHLQ $2, R8                  \
	MOVQ x_base+32(FP), SI       \
	MOVQ x_len+40(FP), CX        \
	SHRQ $1, CX                  \
	LEAQ (CX)(CX*2), DX          \
	MOVQ steps_base+56(FP), R9   \
	MOVQ w_base+80(FP), BX       \
	MOVQ scales_base+104(FP), R10 \
	MOVQ bias_base+128(FP), R11  \
	MOVQ CX, AX                  \
	SHRQ $2, AX

// FINISH adds sums*scales*step + bias to out, at a byte offset in the row.
#define FINISH(sums, offset, step) \
	VCVTDQ2PS   sums, sums              \
	VMULPS      offset(R10), sums, sums \
	VFMADD213PS offset(R11), step, sums \
	VADDPS      offset(DI), sums, sums  \
	VMOVUPS     sums, offset(DI)

#define ROW256(pair, a, b) \
	VPBROADCASTD pair, Y10    \
	VPMADDWD     Y8, Y10, Y11 \
	VPMADDWD     Y9, Y10, Y12 \
	VPADDD       Y11, a, a    \
	VPADDD       Y12, b, b

#define FINISH256(step, a, b) \
	VBROADCASTSS step, Y8 \
	FINISH(a, 0, Y8)      \
	FINISH(b, 32, Y8)     \
	ADDQ R8, DI

// Four rows by one panel, summed in Y0 to Y7.
TEXT ·tileAVX2(SB), NOSPLIT, $0-152
	ARGUMENTS
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7
	PCALIGN $64

pair:
	VPMOVSXBW (BX), Y8
	VPMOVSXBW 16(BX), Y9
	ROW256((SI), Y0, Y1)
	ROW256((SI)(CX*1), Y2, Y3)
	ROW256((SI)(CX*2), Y4, Y5)
	ROW256((SI)(DX*1), Y6, Y7)
	ADDQ $4, SI
	ADDQ $32, BX
	DECQ AX
	JNZ  pair

	FINISH256(0(R9), Y0, Y1)
	FINISH256(4(R9), Y2, Y3)
	FINISH256(8(R9), Y4, Y5)
	FINISH256(12(R9), Y6, Y7)
	VZEROUPPER
	RET

#define CLEAR512(a, b, c, d) \
	VPXORD a, a, a \
	VPXORD b, b, b \
	VPXORD c, c, c \
	VPXORD d, d, d

#define ROW512(pair, a, b, c, d) \
	VPBROADCASTD pair, Z4  \
	VPDPWSSD     Z0, Z4, a \
	VPDPWSSD     Z1, Z4, b \
	VPDPWSSD     Z2, Z4, c \
	VPDPWSSD     Z3, Z4, d

#define FINISH512(step, a, b, c, d) \
	VBROADCASTSS step, Z0 \
	FINISH(a, 0, Z0)      \
	FINISH(b, 64, Z0)     \
	FINISH(c, 128, Z0)    \
	FINISH(d, 192, Z0)    \
	ADDQ R8, DI

// Four rows by four panels, summed in Z16 to Z31. A panel is 8*CX bytes.
TEXT ·tileAVX512(SB), NOSPLIT, $0-152
	ARGUMENTS
	LEAQ (BX)(CX*8), R12
	LEAQ (R12)(CX*8), R12
	CLEAR512(Z16, Z17, Z18, Z19)
	CLEAR512(Z20, Z21, Z22, Z23)
	CLEAR512(Z24, Z25, Z26, Z27)
	CLEAR512(Z28, Z29, Z30, Z31)
	PCALIGN $64

pair:
	VPMOVSXBW (BX), Z0
	VPMOVSXBW (BX)(CX*8), Z1
	VPMOVSXBW (R12), Z2
	VPMOVSXBW (R12)(CX*8), Z3
	ROW512((SI), Z16, Z17, Z18, Z19)
	ROW512((SI)(CX*1), Z20, Z21, Z22, Z23)
	ROW512((SI)(CX*2), Z24, Z25, Z26, Z27)
	ROW512((SI)(DX*1), Z28, Z29, Z30, Z31)
	ADDQ $4, SI
	ADDQ $32, BX
	ADDQ $32, R12
	DECQ AX
	JNZ  pair

	FINISH512(0(R9), Z16, Z17, Z18, Z19)
	FINISH512(4(R9), Z20, Z21, Z22, Z23)
	FINISH512(8(R9), Z24, Z25, Z26, Z27)
	FINISH512(12(R9), Z28, Z29, Z30, Z31)
	VZEROUPPER
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ  a_base+0(FP), SI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+24(FP), BX
	VPXOR Y0, Y0, Y0

block:
	VPMOVSXBW (BX), Y1
	VPMOVSXBW 16(BX), Y2
	VPMADDWD  (SI), Y1, Y1
	VPMADDWD  32(SI), Y2, Y2
	VPADDD    Y1, Y2, Y1
	VPADDD    Y1, Y0, Y0
	ADDQ      $32, BX
	ADDQ      $64, SI
	SUBQ      $32, CX
	JNZ       block

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+48(FP)
	VZEROUPPER
	RET
