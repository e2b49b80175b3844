package secret_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/secret"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func object(t *testing.T, text string) value.Map {
	t.Helper()
	decoded, _, err := yamledit.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return value.At[value.Map](decoded)
}

func pod(t *testing.T, container string) value.Map {
	t.Helper()
	return object(t, "{apiVersion: v1, kind: Pod, spec: {containers: ["+container+"]}}")
}

func isHarmless(live value.Map, steps ...string) bool {
	return secret.NewCluster().IsHarmless(live, steps, value.Get(live, steps...))
}

func TestWhichVariablesAreHarmless(t *testing.T) {
	t.Parallel()
	harmless := []string{
		"WORKERS=12", "MAX_BYTES=1000000", "RATIO=0.25", "HEAP=512Mi", "TIMEOUT=1m30s", "TOKEN_TTL=15m", "AUTH_ENABLED=true",
		"USE_PASSWORD=false", "LOG_LEVEL=debug", "AUTH_LOG_LEVEL=WARN", "REGION=eu-west-1", "POLICY=IfNotPresent", "PROTO=http2", "SCHEME=https", "DRIVER=postgresql", "WAIT=2h45m",
		"HOST=orders-db.shop.svc.cluster.local", "CACHE=redis:6379", "PEER=10.0.0.7:5432", "API=https://api.example.com/v2/orders",
		"CONFIG=/etc/shop/app.yaml", "VERSION=v1.2.3", "RUNNER=registry.example.com/ci/runner:a1b2c3d", "BASE=alpine:3.20",
		"OPTS=--log-level=info", "DB_PASS=$(FROM_SECRET)", "EMPTY=", "TZ=America/New_York", "MAIL_FROM=noreply@example.com",
		"JAVA_OPTS=-Xms512m -Xmx1g -XX:+UseG1GC", "BROKERS=kafka-0.kafka:9092,kafka-1.kafka:9092", "PROFILES=prod,metrics",
		"RUST_LOG=info,hyper=warn", "ALLOWED=10.0.0.0/8,192.168.0.0/16", "NO_PROXY=localhost,127.0.0.1,.svc", "LIMIT=10485760",
		"S3_BUCKET=acme-shop-prod-uploads", "DB_HOST=shop.c9akciq32xyz.eu-west-1.rds.amazonaws.com", "ROUTE=/api(/|$)(.*)",
	}
	doubtful := []string{
		"DB_PASS=swordfish", "PGPASSWORD=postgres", "APP_KEY=local", "DOOR_PIN=4711", "SENTRY_DSN=sentry.example.com",
		"A=9f86d081884c7d65", "A=48151623", "A=c2VjcmV0IHZhbHVl", "A=ab/cd+EF12==", "A=hunter22", "A=Summer2024",
		"A=correct horse battery", "A=correct-horse-battery", "A=CorrectHorseBattery", "A=correct.horse.battery.staple",
		"A=qwhdkslpmzxcvbnr", "A=qwhdkslp", "A=YvkOoAa6", "A=5842d179d071100d", "A=admin:swordfish", "A=correct,horse,battery", "A=4111 1111 1111 1111", "A=cli -a swordfish", "A=--password swordfish", "A=Bearer word", "A=https://user:pass@example.com", "A=https://example.com/?k=word",
		"A=https://hooks.example.com/services/T0A1B2C3/x8Kq2LmN4pQ7", "A=https://9f86d081884c7d65.example.com", "A=--pin=4711",
		"A=123e4567-e89b-12d3-a456-426614174000", "A=hooks.example.com/9f86d081884c7d65",
	}
	for want, variables := range map[bool][]string{true: harmless, false: doubtful} {
		for _, variable := range variables {
			name, text, _ := strings.Cut(variable, "=")
			live := pod(t, "{env: [{name: "+name+", value: '"+text+"'}]}")
			item := []string{"spec", "containers", "0", "env", "0"}
			if isHarmless(live, item...) != want || isHarmless(live, append(item, "value")...) != want {
				t.Errorf("whether %s is harmless is not %t", variable, want)
			}
		}
	}
}

func TestWhichFieldsAreHarmless(t *testing.T) {
	t.Parallel()
	const (
		core   = "apiVersion: v1\n"
		custom = "apiVersion: example.com/v1\n"
	)
	for text, want := range map[string]bool{
		core + "spec: {image: 'web:9f86d081', resources: {limits: {cpu: 500m}}, serviceAccountName: shop-web-token-reader}": true,
		core + "spec: {env: [{name: DB_PASS, valueFrom: {secretKeyRef: {name: shop-db-login, key: password}}}]}":            true,
		core + "spec: {args: [--port, '8080', --no-auth, --verbose]}":                                                       true,
		core + "spec: {args: [--password, swordfish]}":                                                                      false,
		core + "spec: {command: [redis-cli, -a, swordfish, ping]}":                                                          false,
		core + "spec: {httpGet: {path: '/health?k=word'}}":                                                                  false,
		core + "spec: {httpHeaders: [{name: Authorization, value: word}]}":                                                  false,
		core + "data: {name: 9f86d081884c7d65}":                                                                             false,
		core + "data: {'1': 9f86d081884c7d65}":                                                                              false,
		core + "metadata: {annotations: {example.com/image: 9f86d081884c7d65}}":                                             false,
		core + "metadata: {annotations: {auth.example.com/team: shop}}":                                                     true,
		custom + "spec: {replicas: 3, image: {tag: 9f86d081}, existingSecret: shop-db-login}":                               true,
		custom + "spec: {extraEnv: [{name: A_LONG_VARIABLE_NAME, value: fast}]}":                                            true,
		custom + "spec: {anything: 9f86d081884c7d65}":                                                                       false,
		custom + "spec: {image: {password: swordfish}}":                                                                     false,
		custom + "spec: {passwords: {admin: swordfish}}":                                                                    false,
		custom + "spec: {hosts: [{anything: 9f86d081884c7d65}]}":                                                            false,
		custom + "spec: {login: {secretKeyRef: {name: shop-db-login, key: the-admin-password}}}":                            true,
		custom + "spec: {pin: 4711}":                                                                                        false,
		custom + "spec: {repository: 'https://user:pass@example.com/a.git'}":                                                false,
		custom + "spec: {make: {kind: Secret, stringData: {a: word}}}":                                                      false,
	} {
		if got := isHarmless(object(t, text)); got != want {
			t.Errorf("%s: got %t, want %t", text, got, want)
		}
	}
}

func TestWhatGitHasIsHarmless(t *testing.T) {
	t.Parallel()
	args := []string{"spec", "containers", "0", "args"}
	live := pod(t, "{args: [--password=inGit, 'a long banner text', --level=debug]}")
	cluster := secret.NewCluster()
	cluster.AddFromGit(pod(t, "{args: [--password=inGit, 'a long banner text', --level=info]}"))
	if !cluster.IsHarmless(live, args, value.Get(live, args...)) {
		t.Error("a new level beside Git's own arguments may not be committed")
	}
	if shown := cluster.Show(live, args, value.Get(live, args...)); shown != "" {
		t.Errorf("a password is shown: %s", shown)
	}
}

func TestAFileIsJudgedByItsNewLines(t *testing.T) {
	t.Parallel()
	const inGit = "# How the shop is run\npool.size=10\nbanner=Closed for the night\n"
	for added, want := range map[string]bool{
		"pool.size=25": true, "logLevel: debug": true, "db.password=swordfish": false, "stripe=9f86d081884c": false, "c2VjcmV0IHZhbA==": false,
		"- name: DB_PASS\n  value: swordfish": false,
	} {
		cluster := secret.NewCluster()
		file := func(text string) value.Map {
			return value.Map{"apiVersion": "v1", "data": value.Map{"app.properties": text}}
		}
		cluster.AddFromGit(file(inGit))
		if got := cluster.IsHarmless(file(inGit+added), nil, file(inGit+added)); got != want {
			t.Errorf("%s: got %t, want %t", added, got, want)
		}
	}
}

func TestAPasswordIsOneUnderAnyOtherName(t *testing.T) {
	t.Parallel()
	cluster, live := secret.NewCluster(), pod(t, "{args: [--requirepass, swordfish], command: [login, swordfish]}")
	cluster.AddLive(live)
	command := []string{"spec", "containers", "0", "command"}
	if cluster.IsHarmless(live, command, value.Get(live, command...)) {
		t.Error("the copy is taken for harmless")
	}
}

func TestAServersTextLosesOnlyLiveValues(t *testing.T) {
	t.Parallel()
	cluster := secret.NewCluster()
	cluster.AddFromGit(pod(t, "{args: ['a long banner text']}"))
	cluster.AddLive(pod(t, `{name: shop-web-main, args: ['a long banner text'], env: [{name: A, value: "x\"9f86<d081"}, {name: PIN, value: '80'}]}`))
	got := cluster.Mask(`shop-web-main: Invalid value: ["a long banner text","x\"9f86\u003cd081","80"]: port 80 is immutable`)
	if want := `shop-web-main: Invalid value: ["a long banner text","[masked]","[masked]"]: port 80 is immutable`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
