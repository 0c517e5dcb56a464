//! Vector instructions, chosen at run time.
//!
//! Each operation has an AVX2 form and a portable one, which do the same arithmetic in the same order and so give the
//! same bits. Loops that the compiler vectorises well by itself need only to be inside [`Simd::run`].

#![allow(unsafe_code)]

#[derive(Clone, Copy, Debug)]
pub(in crate::gomoku) struct Simd {
    /// Only `detect` may set this, since the `unsafe` blocks rely on it.
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Simd {
    pub(in crate::gomoku) const PORTABLE: Simd = Simd {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub(in crate::gomoku) fn detect() -> Simd {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Simd { has_avx2: true };
        }
        Simd::PORTABLE
    }

    /// Compiles `work` once for each set of instructions. Only what is inlined into it gains, so mark it and what it
    /// calls `#[inline(always)]`.
    #[inline(always)]
    pub(in crate::gomoku) fn run<T>(self, work: impl FnOnce(Simd) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::run(work) };
        }
        work(Simd::PORTABLE)
    }

    #[inline(always)]
    pub(in crate::gomoku) fn add_scaled<const N: usize>(self, sum: &mut [f32; N], vector: &[f32; N], scale: f32) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::add_scaled(sum, vector, scale) };
        }
        sum.iter_mut().zip(vector).for_each(|(sum, number)| *sum += number * scale);
    }

    #[inline(always)]
    pub(in crate::gomoku) fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::dot(a, b) };
        }
        a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::Simd;

    #[target_feature(enable = "avx2")]
    pub(super) fn run<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd { has_avx2: true })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], vector: &[f32; N], scale: f32) {
        const { assert!(N.is_multiple_of(8)) };
        for (sum, vector) in sum.as_chunks_mut::<8>().0.iter_mut().zip(vector.as_chunks::<8>().0) {
            // SAFETY: each chunk is as long as a register, and these instructions need no alignment.
            unsafe {
                let product = _mm256_mul_ps(_mm256_loadu_ps(vector.as_ptr()), _mm256_set1_ps(scale));
                _mm256_storeu_ps(sum.as_mut_ptr(), _mm256_add_ps(_mm256_loadu_ps(sum.as_ptr()), product));
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
        const { assert!(N.is_multiple_of(16)) };
        let mut sums = _mm256_setzero_si256();
        for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
            // SAFETY: each chunk is as long as a register, and this instruction needs no alignment.
            let (a, b) = unsafe { (_mm256_loadu_si256(a.as_ptr().cast()), _mm256_loadu_si256(b.as_ptr().cast())) };
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }
}
