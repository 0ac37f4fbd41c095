A[] reached < N imply total <= 4 * N
