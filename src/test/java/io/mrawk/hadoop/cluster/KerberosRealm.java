package io.mrawk.hadoop.cluster;

import java.io.File;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.ssl.KeyStoreTestUtil;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbConfig;

/** A KDC, and the keys and settings that secure a {@link MiniCluster} with it. */
final class KerberosRealm implements AutoCloseable {
  /**
   * The user who submits jobs. The shuffle serves only files that the job's user owns, and without
   * YARN's setuid container executor every task runs under this JVM's account.
   */
  static final String USER = System.getProperty("user.name");

  private static final String PASSWORD = "for-this-test";

  /**
   * The servers have a principal of their own, so the user is no superuser of HDFS. Blocks are
   * guarded by tokens but not by SASL, since the mini cluster's localiser reads no site files.
   */
  private static final String SETTINGS =
      """
      hadoop.security.authentication=kerberos
      hadoop.security.authorization=true
      dfs.block.access.token.enable=true
      ignore.secure.ports.for.testing=true
      dfs.namenode.kerberos.principal={servers}
      dfs.namenode.keytab.file={keytab}
      dfs.datanode.kerberos.principal={servers}
      dfs.datanode.keytab.file={keytab}
      dfs.web.authentication.kerberos.principal=HTTP/localhost@{realm}
      dfs.web.authentication.kerberos.keytab={keytab}
      yarn.resourcemanager.principal={servers}
      yarn.nodemanager.principal={servers}
      mapreduce.jobhistory.principal={servers}
      mapreduce.jobhistory.keytab={keytab}
      yarn.app.mapreduce.am.admin-command-opts={option}
      mapreduce.admin.map.child.java.opts={option}
      mapreduce.admin.reduce.child.java.opts={option}
      mapreduce.admin.user.env=LD_LIBRARY_PATH={libraries}
      mapreduce.shuffle.ssl.enabled=true
      ssl.server.keystore.location={keystore}
      ssl.server.keystore.password={password}
      ssl.client.truststore.location={truststore}
      ssl.client.truststore.password={password}
      """;

  private final MiniKdc kdc;
  private final File keytab;
  private final String keystore;
  private final String truststore;

  KerberosRealm(Path directory) throws Exception {
    MiniCluster.requireLoopbackOnly();
    keytab = directory.resolve("servers.keytab").toFile();
    keystore = directory.resolve("keys.jks").toString();
    truststore = directory.resolve("trusted.jks").toString();

    KeyPair keys = KeyStoreTestUtil.generateKeyPair("RSA");
    X509Certificate certificate =
        KeyStoreTestUtil.generateCertificate("CN=localhost", keys, 1, "SHA256withRSA");
    KeyStoreTestUtil.createKeyStore(keystore, PASSWORD, "node", keys.getPrivate(), certificate);
    KeyStoreTestUtil.createTrustStore(truststore, PASSWORD, "node", certificate);

    kdc = new MiniKdc(MiniKdc.createConf(), directory.toFile());
    kdc.start();
    kdc.createPrincipal(keytab, "hadoop/localhost", "HTTP/localhost");
    kdc.createPrincipal(USER, PASSWORD);
  }

  String clusterSettings() {
    return SETTINGS
        .replace("{servers}", "hadoop/localhost@{realm}")
        .replace("{realm}", kdc.getRealm())
        .replace("{keytab}", keytab.toString())
        .replace("{option}", javaOption())
        .replace("{libraries}", System.getProperty("java.library.path"))
        .replace("{keystore}", keystore)
        .replace("{truststore}", truststore)
        .replace("{password}", PASSWORD);
  }

  /** Tells a JVM of this realm, as {@code /etc/krb5.conf} does on a real node. */
  String javaOption() {
    return "-Djava.security.krb5.conf=" + kdc.getKrb5conf();
  }

  /** Does what {@code kinit} does for the user. */
  void saveTicket(Path cache) throws Exception {
    KrbConfig config = new KrbConfig();
    config.addKrb5Config(kdc.getKrb5conf());
    KrbClient client = new KrbClient(config);
    client.setAllowUdp(false);
    client.setKdcHost(kdc.getHost());
    client.setKdcTcpPort(kdc.getPort());
    client.init();
    client.storeTicket(client.requestTgt(USER + "@" + kdc.getRealm(), PASSWORD), cache.toFile());
  }

  @Override
  public void close() {
    kdc.stop();
  }
}
