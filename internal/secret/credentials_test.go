package secret

import (
	"strings"
	"testing"
)

func TestCredentialsGoAndTheAddressStays(t *testing.T) {
	for _, text := range []string{
		"https://me:LEAK@KEEP/a", "https://LEAK@example.com:LEAK@KEEP", "https://me:LE@AK/LEAK@KEEP", "https://me:it'sLEAK@KEEP",
		"https://me:1234567/LEAK@KEEP", `"https:\/\/me:LEAK@KEEP\/a"`, "https://LEAK567890123@KEEP", "redis://:LEAK@KEEP",
		"http://KEEP:80,http://me:LEAK@b", "https://a/?X-Amz-Signature=LEAK&b=KEEP", "https://KEEP/?b=1&client_secret=LEAK",
		"https://KEEP?api_key=LEAK", "https://KEEP?apikey=LEAK", "jdbc:sqlserver://KEEP;password=LEAK", `https://KEEP?a=1\u0026token=LEAK`,
		"KEEP glpat-LEAK5678901234567890",
	} {
		if got := Credentials(text); strings.Contains(got, "LEAK") || !strings.Contains(got, "KEEP") {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestWhatOnlyLooksLikeACredentialStays(t *testing.T) {
	for _, text := range []string{
		"ssh://git@example.com/a", "http://svc:8080,ops@example.com", "http://svc:${PORT}/users/a@b.c", "http://minio:9000;user=a@b.c",
		"oci://registry:5000/a@sha256:0", "['http://svc:80','a@b.c']", "apps/glpat-rotation-cronjob-nightly/job.yaml", "https://a/?monkey=1",
	} {
		if got := Credentials(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
